import { messageOf } from "../../core/text/words.ts";
import type { FileChange } from "../history.ts";
import { hunksOf } from "./diff.ts";
import { measurePrompt, type PromptComparison } from "./prompt.ts";
import { Rig, type RigOptions } from "./rig.ts";
import { WAYS, type Way } from "./ways.ts";
import { type Spend, Worker } from "./worker.ts";

const CHANGES_PER_CONVERSATION = 4;

export const ARMS = {
  pi: { title: "Pi", stock: true },
  splice: { title: "pi-splice", stock: false },
  sparse: { title: "pi-splice, numberEvery: 5", config: { numberEvery: 5 } },
} satisfies Record<string, RigOptions & { title: string }>;

export type Arm = keyof typeof ARMS;
export const ARM_NAMES = Object.keys(ARMS) as Arm[];

/** One change, made in one way by every arm. */
export interface Task extends Readonly<Record<Arm, Spend>> {
  readonly way: Way;
  readonly change: FileChange;
  readonly hunks: number;
}

export interface Comparison {
  readonly prompt: PromptComparison;
  readonly tasks: readonly Task[];
  /** A task that any arm failed counts for none. */
  readonly failures: readonly string[];
  readonly peakBytes: Readonly<Record<Arm, number>>;
}

/** The arms take turns at each task, so that a busy moment of the machine falls on all alike. */
export async function compare(changes: readonly FileChange[]): Promise<Comparison> {
  const prompt = await measurePrompt();
  return Rig.useAll(ARMS, async (rigs) => {
    const tasks: Task[] = [];
    const failures: string[] = [];
    for (const [index, change] of changes.entries()) {
      if (index % CHANGES_PER_CONVERSATION === 0) await eachArm((arm) => rigs[arm].reset());
      for (const way of Object.values(WAYS).filter((way) => way.suits(change))) {
        try {
          const spends = await eachArm((arm) => perform(way, change, arm, rigs[arm], prompt));
          tasks.push({ way, change, hunks: hunksOf(change).length, ...spends });
        } catch (error) {
          failures.push(`${way.title}, ${change.path}, ${messageOf(error)}`);
        }
      }
    }
    return { prompt, tasks, failures, peakBytes: await eachArm(async (arm) => (await rigs[arm].usage()).peakBytes) };
  });
}

async function eachArm<Value>(work: (arm: Arm) => Promise<Value>): Promise<Record<Arm, Value>> {
  const values = {} as Record<Arm, Value>;
  for (const arm of ARM_NAMES) values[arm] = await work(arm);
  return values;
}

async function perform(way: Way, change: FileChange, arm: Arm, rig: Rig, prompt: PromptComparison): Promise<Spend> {
  const worker = new Worker(rig, arm === "pi", (arm === "pi" ? prompt.pi : prompt.splice).total);
  rig.put(change.path, change.before);
  const failure = await way.work(change, worker).then(
    () => !rig.holds(change.path, change.after) && "wrong bytes",
    (error) => messageOf(error),
  );
  const { toolMs } = await rig.usage();
  if (failure) throw new Error(`${ARMS[arm].title}: ${failure}`);
  return { ...worker.spend, toolMs };
}
