// Plays a recording as one real conversation, with its branches and compactions.
import type { PiRecord } from "../../test/support/scripted/rpc.ts";
import type { Script, Step } from "./rebuild/script.ts";
import { blocksOf, type Recording, requestsIn, type Sent } from "./recording.ts";
import type { Exchange, Stage } from "./stage.ts";

/** What one recorded reply came to. */
export interface Turn {
  /** The calls that stand for each step that was replayed. */
  readonly steps: ReadonlyMap<Step, readonly Exchange[]>;
  /** The calls of one more reply before it, and of each one after it. */
  readonly before?: readonly Exchange[];
  readonly after?: readonly (readonly Exchange[])[];
}

/** Plays one reply. `context` has the ids of the entries that its request holds unchanged. */
export type Player = (steps: readonly Step[], context: ReadonlySet<string>) => Promise<Turn>;

const isUnchanged = ({ sourceEntry, messages }: Sent): boolean => messages[0] === sourceEntry.message;

/** Gives the turns by the id of their reply's entry. */
export async function replay(
  { entries }: Recording,
  script: Script,
  stage: Stage,
  play: Player,
): Promise<Map<string, Turn>> {
  const turns = new Map<string, Turn>();
  const requestFor = requestsIn(entries);
  const parents = new Map<string, string | null>(entries.map(({ id, parentId }) => [id, parentId]));
  /** Where the replay stood after each recorded entry. */
  const leaves = new Map<string | null | undefined, string>([[null, stage.leaf]]);
  const prunes = entries.some(({ type }) => type === "context_edit");

  for (const entry of entries) {
    const [steps, branch] = [script.get(entry.id), leaves.get(entry.parentId)!];
    leaves.set(entry.id, branch);
    if (!steps && entry.type !== "compaction") continue;
    if (branch !== stage.leaf) await stage.cue({ branch });
    if (steps) {
      const context = new Set(requestFor(entry).flatMap((sent) => (isUnchanged(sent) ? sent.sourceEntry.id : [])));
      if (prunes) await stage.cue({ pruned: callsOutside(context, turns) });
      turns.set(entry.id, await play(steps, context));
    } else {
      await stage.compact(String(entry.summary), leaves.get(parents.get(entry.firstKeptEntryId)) ?? branch);
    }
    leaves.set(entry.id, stage.leaf);
  }
  return turns;
}

function callsOutside(context: ReadonlySet<string>, turns: ReadonlyMap<string, Turn>): string[] {
  const played = [...turns.values()].flatMap(({ steps }) => [...steps]);
  return played.flatMap(([{ result }, exchanges]) => (context.has(result.id) ? [] : exchanges.map(({ id }) => id)));
}

const callOf = ({ id, tool, args }: Exchange): PiRecord => ({ type: "toolCall", id, name: tool, arguments: args });

const resultOf = ({ tool, text }: Exchange): object => ({
  role: "toolResult",
  toolName: tool,
  content: [{ type: "text", text }],
});

const messagesOf = (exchanges: readonly Exchange[] = []): object[] =>
  exchanges.length > 0 ? [{ role: "assistant", content: exchanges.map(callOf) }, ...exchanges.map(resultOf)] : [];

/** The recording as it would have been: the replay's calls, results and extra turns, and all else as it was. */
export function rewritten({ entries }: Recording, script: Script, turns: ReadonlyMap<string, Turn>): PiRecord[] {
  const changes = new Map<string, { before: object[]; message: object; after: object[] }>();
  for (const reply of entries) {
    const turn = turns.get(reply.id);
    if (!turn) continue;
    const steps = script.get(reply.id)!;
    const content = blocksOf(reply.message).flatMap(
      (block) => turn.steps.get(steps.find(({ call }) => call === block)!)?.map(callOf) ?? block,
    );
    changes.set(reply.id, { before: messagesOf(turn.before), message: { ...reply.message, content }, after: [] });
    for (const step of steps) {
      const [message, ...after] = turn.steps.get(step)?.map(resultOf) ?? [step.result.message];
      if (step === steps.at(-1)) after.push(...(turn.after ?? []).flatMap(messagesOf));
      changes.set(step.result.id, { before: [], message, after });
    }
  }

  /** The last of the entries that stand for each recorded one. */
  const tails = new Map<string | null, string | null>([[null, null]]);
  return entries.flatMap((entry) => {
    const { before = [], message = entry.message, after = [] } = changes.get(entry.id) ?? {};
    let parentId = tails.get(entry.parentId)!;
    const chain = [...before, message, ...after].map((message, index) => {
      const id = index === before.length ? entry.id : `${entry.id}+${index}`;
      const link = { ...entry, id, parentId, message };
      parentId = id;
      return link;
    });
    tails.set(entry.id, parentId);
    return chain;
  });
}
