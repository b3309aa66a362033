// Pi's own tools go first, and give what ours are held to.
import type { Action, Step } from "./rebuild/script.ts";
import type { Player } from "./replay.ts";
import type { Exchange, Stage, ToolCall } from "./stage.ts";

/** What Pi's tool made of an action. */
export interface Outcome {
  readonly text: string;
  readonly after: string | undefined;
}

export const callFor = ({ tool, args }: Action, stage: Stage): ToolCall => ({
  tool,
  args: { ...args, path: stage.pathFor(args.path) },
});

/** Notes an outcome for each step that ends as it did when recorded. Any other stays as recorded, on every side. */
export function piPlayer(stage: Stage, outcomes: Map<Action, Outcome>): Player {
  return async (steps) => {
    const played = new Map<Step, Exchange[]>();
    for (const step of steps) {
      const made: { exchange: Exchange; action: Action; after: string | undefined }[] = [];
      // One at a time, to learn the bytes that each leaves.
      for (const action of step.actions) {
        stage.put(action.file, action.before);
        const [exchange] = await stage.send([callFor(action, stage)]);
        made.push({ exchange: exchange!, action, after: stage.get(action.file) });
      }
      if (made.length === 0 || made.some(({ exchange, action }) => exchange.isError !== action.failed)) continue;
      for (const { exchange, action, after } of made) outcomes.set(action, { text: exchange.text, after });
      played.set(
        step,
        made.map(({ exchange }) => exchange),
      );
    }
    return { steps: played };
  };
}
