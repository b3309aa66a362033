import type { Journal } from "../contract/shown.ts";
import type { Lock } from "../files/locks.ts";
import type { WriteLog } from "../files/log/write-log.ts";

/** What the pipelines need of the conversation that they run in. Pi supplies it, and so do the testers. */
export interface Host {
  readonly cwd: string;
  journal(plugin: string): Journal;
  readonly lock: Lock;
  readonly log: WriteLog;
  /** Whether hooks on `read` are known to let the model see this file. */
  mayShow(path: string): boolean;
  /** Whether the model was told of this tool. */
  offers(tool: string): boolean;
  /** Runs a task that readies for an edit, once the running call has answered. It ignores a failure. */
  beforeEdits?(task: () => Promise<void>): void;
}
