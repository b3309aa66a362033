import type { CoreBounds } from "../contract/config.ts";
import type { TextFile } from "../contract/sight.ts";
import type { Plan } from "../contract/writing.ts";
import { decode, encode, encodingOf, isBinary, mixingNotes } from "../files/encoding.ts";
import { createTextFile } from "../files/text-file.ts";
import { displayDiff, unifiedPatch } from "../text/diff.ts";
import type { Pending } from "./commit.ts";
import type { FileDetails } from "./details.ts";
import type { Loaded } from "./load.ts";
import { repeatNotes } from "./repeats.ts";

/** One file's write, with all that could fail done beforehand. */
export interface Outcome extends Pending {
  readonly plan: Plan;
  /** The plugin that made the plan. */
  readonly editor?: string;
  /** The file as it will be. */
  readonly file: TextFile;
  readonly details: FileDetails;
}

export async function prepareOutcome(
  plan: Plan,
  loaded: Loaded,
  guardNotes: readonly string[],
  bounds: CoreBounds,
): Promise<Outcome> {
  const { change } = plan;
  const { after } = change;
  const content = after.toString();
  const bytes = await encode(content, loaded.encoding);
  // New first bytes can pass for the BOM of another encoding.
  const encoding = encodingOf(bytes, loaded.encoding);
  if (isBinary(bytes, encoding) || (encoding !== loaded.encoding && (await decode(bytes, encoding)).text !== content)) {
    throw new Error("the result would no longer read as this text. Send control characters as escapes.");
  }
  const file = createTextFile(loaded.place, { bytes, encoding, document: after }, bounds);
  const mixing = mixingNotes(loaded.encoding, loaded.bytes, bytes);
  const notes = [...(plan.notes ?? []), ...(plan.inner ? [] : repeatNotes(change)), ...mixing, ...guardNotes];
  const details = { path: file.path, diff: displayDiff(change), patch: unifiedPatch(file.path, change), notes };
  return { loaded, bytes, plan, file, details };
}
