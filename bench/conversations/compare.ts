// One recording, replayed and billed three times.
import { Rig } from "../offline/rig.ts";
import { type Bill, billOf, FILE_TOOLS, type Prompt, promptIn } from "./bill.ts";
import { type Incidents, OurSide } from "./our-side.ts";
import { type Outcome, piPlayer } from "./pi-side.ts";
import { asPlaces } from "./places/reword.ts";
import { type Action, scriptOf } from "./rebuild/script.ts";
import type { Recording } from "./recording.ts";
import { replay, rewritten, type Turn } from "./replay.ts";
import { Stage } from "./stage.ts";

export interface Comparison {
  readonly pi: Bill;
  readonly same: Bill & Incidents;
  readonly places: Bill & Incidents;
  /** The recorded reads, edits and writes, and those among them that are billed as recorded on every side. */
  readonly calls: number;
  readonly notReplayed: number;
}

export type Prompts = Readonly<Record<"pi" | "ours", Prompt>>;

function defaultPrompt(stock: boolean): Promise<Prompt> {
  return Rig.use({ stock, keepRequests: true }, async ({ pi }) => {
    await pi.prompt("Hello");
    const { sections, tools } = promptIn(pi.request().messages)!;
    // The scratch folder's name is random.
    return { sections: { ...sections, cwd: null }, tools };
  });
}

export const defaultPrompts = async (): Promise<Prompts> => ({
  pi: await defaultPrompt(true),
  ours: await defaultPrompt(false),
});

export const recordedPrompt = ({ entries }: Recording): Prompt | undefined =>
  promptIn(entries.map(({ message }) => message));

/** The recorded prompt, with one side's `read` and `edit` and its lines on tools. */
function promptFor(recording: Recording, side: Prompt): Prompt {
  const { sections, tools } = recordedPrompt(recording) ?? side;
  return {
    sections: { ...sections, tools: side.sections.tools!, rules: side.sections.rules! },
    tools: { ...tools, read: side.tools.read!, edit: side.tools.edit! },
  };
}

export async function compare(recording: Recording, prompts: Prompts, signal?: AbortSignal): Promise<Comparison> {
  const { cwd } = recording;
  const script = scriptOf(recording);
  const bill = (turns: Map<string, Turn>, side: Prompt): Bill =>
    billOf(rewritten(recording, script, turns), promptFor(recording, side));

  const outcomes = new Map<Action, Outcome>();
  const turns = await Stage.use({ cwd, stock: true, signal }, (stage) =>
    replay(recording, script, stage, piPlayer(stage, outcomes)),
  );
  const ours = (inPlaces: boolean): Promise<Bill & Incidents> =>
    Stage.use({ cwd, stock: false, signal }, async (stage) => {
      const side = new OurSide(stage, outcomes, inPlaces ? asPlaces(stage) : undefined);
      const turns = await replay(recording, script, stage, (steps, context) => side.play(steps, context));
      return { ...bill(turns, prompts.ours), ...side.incidents };
    });
  const sides = [ours(false), ours(true)] as const;
  // If one fails, the other must still clear its folder away.
  await Promise.allSettled(sides);
  const [same, places] = await Promise.all(sides);

  const steps = [...script.values()]
    .flat()
    .filter(({ call, actions }) => actions.length > 0 || FILE_TOOLS.includes(call.name));
  const notReplayed = steps.filter(({ actions }) => !outcomes.has(actions[0]!)).length;
  return { pi: bill(turns, prompts.pi), same, places, calls: steps.length, notReplayed };
}
