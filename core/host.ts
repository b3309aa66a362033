import type { Journal } from "./contract/writing.ts";

/** What the pipelines need of the conversation that they run in. Pi supplies it, and so do the testers. */
export interface Host {
  readonly cwd: string;
  journal(plugin: string): Journal;
  /** Runs `task` while no other writer in this process has the file. Not re-entrant. */
  lock<Result>(realPath: string, task: () => Promise<Result>): Promise<Result>;
}
