import type { Journal } from "../contract/sight.ts";
import type { Lock } from "../files/locks.ts";

/** What the pipelines need of the conversation that they run in. Pi supplies it, and so do the testers. */
export interface Host {
  readonly cwd: string;
  journal(plugin: string): Journal;
  readonly lock: Lock;
  /** Whether the model was told of this tool. */
  offers(tool: string): boolean;
}
