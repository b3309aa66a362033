import type { Config } from "../../core/contract/config.ts";
import { messageOf } from "../../core/messages/words.ts";
import type { Commit, FileChange } from "../history.ts";
import { measurePrompt, type PromptComparison } from "./prompt.ts";
import { REFACTORS } from "./refactors.ts";
import { Rig } from "./rig.ts";
import { type Job, WAYS, type Way } from "./ways.ts";
import { type Spend, Worker } from "./worker.ts";

const JOBS_PER_CONVERSATION = 6;

export const ARMS = { pi: "Pi", splice: "pi-splice" };
export type Arm = keyof typeof ARMS;
export const ARM_NAMES = Object.keys(ARMS) as Arm[];

export const ALL_WAYS: Readonly<Record<string, Way>> = { ...WAYS, ...REFACTORS };

/** One job, done by both arms. */
export interface Task extends Readonly<Record<Arm, Spend>> {
  readonly way: Way;
  readonly changes: readonly FileChange[];
}

export interface Comparison {
  readonly prompt: PromptComparison;
  readonly tasks: readonly Task[];
  /** A job that either arm failed counts for neither. */
  readonly failures: readonly string[];
}

export interface Options {
  /** All of them by default. */
  readonly ways?: readonly string[];
  /** More commits to look for refactors in. */
  readonly earlier?: readonly Commit[];
  readonly config?: Config;
}

export async function compare(commits: readonly Commit[], options: Options = {}): Promise<Comparison> {
  const { ways = Object.keys(ALL_WAYS), earlier = [], config } = options;
  const prompt = await measurePrompt();
  return Rig.useAll({ pi: { stock: true }, splice: { config } }, async (rigs) => {
    const tasks: Task[] = [];
    const failures: string[] = [];
    const met = new Set<string>();
    for (const name of ways) {
      const way = ALL_WAYS[name]!;
      for (const job of (name in REFACTORS ? [...commits, ...earlier] : commits).flatMap(way.jobs)) {
        const { changes } = job;
        // No job may profit from what an earlier one saw of its file.
        if (met.size >= JOBS_PER_CONVERSATION || changes.some(({ path }) => met.has(path))) {
          await Promise.all(ARM_NAMES.map((arm) => rigs[arm].reset()));
          met.clear();
        }
        for (const { path } of changes) met.add(path);
        const [pi, splice] = await Promise.all(ARM_NAMES.map((arm) => perform(job, arm, rigs[arm], prompt[arm].total)));
        if (typeof pi === "object" && typeof splice === "object") tasks.push({ way, changes, pi, splice });
        else failures.push(`${way.title}, ${changes[0]!.path}, ${typeof pi === "string" ? pi : splice}`);
      }
    }
    return { prompt, tasks, failures };
  });
}

/** The bill, or what went wrong. */
async function perform({ changes, work }: Job, arm: Arm, rig: Rig, prompt: number): Promise<Spend | string> {
  const worker = new Worker(rig, arm === "pi", prompt);
  rig.stage(changes);
  const failure = await work(worker).then(() => !rig.shows(changes) && "wrong bytes", messageOf);
  return failure ? `${ARMS[arm]}: ${failure}` : worker.spend;
}
