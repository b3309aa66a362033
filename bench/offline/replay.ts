import { messageOf } from "../../core/messages/words.ts";
import { formatRanges, type Range } from "../../core/text/ranges.ts";
import type { FileChange } from "../history.ts";
import { lineCall, spansOf, taggedCall, targetCall, windowsAround } from "./calls.ts";
import { placeCall } from "./place-call.ts";
import { type Call, nextCallIn, Rig, tagIn } from "./rig.ts";
import { wholeLineCall } from "./stock-call.ts";

const CHANGES_PER_CONVERSATION = 4;

/** Each gives the bytes of one side of a change. A file that held no line ending has none to pass on but LF. */
const FORMS: Readonly<Record<string, (text: string, change: FileChange) => string>> = {
  LF: (text) => text,
  "CRLF with BOM": (text, { before }) => `\uFEFF${before.includes("\n") ? text.replaceAll("\n", "\r\n") : text}`,
};

/** Makes an editor's call for a change to a file that is in place, or none if the editor has no way to say it. */
export type Caller = (change: FileChange, rig: Rig) => Promise<Call | undefined> | Call | undefined;

export const EDITORS: Readonly<Record<string, Caller>> = {
  edit: async (change, rig) =>
    placeCall(change, { seen: changedLines(change), tag: await readChangedLines(change, rig) }),
  "edit with files": async (change, rig) => taggedCall(change, await readChangedLines(change, rig)),
  "edit with oldText": wholeLineCall,
  quick_edit: lineCall,
  target_edit: targetCall,
};

export interface Tally {
  readonly editor: string;
  readonly form: string;
  exact: number;
  readonly unsayable: string[];
  readonly refused: string[];
  /** Reported as done, with other bytes than the real change left. */
  readonly wrong: string[];
}

const changedLines = (change: FileChange): Range[] => windowsAround(spansOf(change), 0, Infinity);

async function readChangedLines(change: FileChange, rig: Rig): Promise<string | undefined> {
  const ranges = formatRanges(changedLines(change));
  let call: Call | undefined = { tool: "read", args: { path: change.path, selector: "source", ranges } };
  let text = "";
  for (; call; call = nextCallIn(text, call)) text = (await rig.send(call))[0]!.text;
  return tagIn(text);
}

/** Sends each change to real Pi through each editor, in each form, with one call and no second try. */
export function replay(changes: readonly FileChange[], editors = EDITORS): Promise<Tally[]> {
  const tallies = Object.keys(editors).flatMap((editor) =>
    Object.keys(FORMS).map((form): Tally => ({ editor, form, exact: 0, unsayable: [], refused: [], wrong: [] })),
  );
  return Rig.use({}, async (rig) => {
    for (const [index, change] of changes.entries()) {
      if (index % CHANGES_PER_CONVERSATION === 0) await rig.reset();
      for (const tally of tallies) await attempt(change, editors[tally.editor]!, tally, rig);
    }
    return tallies;
  });
}

async function attempt(change: FileChange, caller: Caller, tally: Tally, rig: Rig): Promise<void> {
  const { path, before, after } = change;
  const save = FORMS[tally.form]!;
  rig.put(path, save(before, change));
  try {
    const call = await caller(change, rig);
    if (!call) return void tally.unsayable.push(path);
    await rig.send(call);
    if (rig.holds(path, save(after, change))) tally.exact++;
    else tally.wrong.push(path);
  } catch (error) {
    tally.refused.push(`${path}: ${messageOf(error)}`);
  }
}
