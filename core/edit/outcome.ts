import type { CoreBounds } from "../contract/config.ts";
import type { TextFile } from "../contract/shown.ts";
import type { Plan, Write } from "../contract/writing.ts";
import { decode, encode, encodingOf, isBinary, mixingNotes } from "../files/encoding.ts";
import { createTextFile } from "../files/text-file.ts";
import type { GuardNote } from "../plugins/guards.ts";
import { ChangeOf } from "../text/change.ts";
import { displayDiff, unifiedPatch } from "../text/diff.ts";
import { Document } from "../text/document.ts";
import type { Pending } from "./commit.ts";
import type { FileDetails } from "./details.ts";
import type { Loaded } from "./load.ts";
import { repeatNotes } from "./repeated-lines.ts";

/** One file's write, with all that could fail done beforehand. */
export interface Outcome extends Pending {
  readonly plan: Plan;
  /** The plugin that made the plan. */
  readonly editor?: string;
  readonly verdicts?: readonly GuardNote[];
  /** The file as it will be. */
  readonly file: TextFile;
  readonly details: FileDetails;
}

/** The plan for a file that an editor renames or removes, and says no more of. */
export function planOfEntry({ place, file }: Loaded): Plan {
  const { document } = file;
  if (!place.isRemoved) return { file, change: document.splice([]) };
  const hunks = document.lineCount > 0 ? [{ start: 1, removed: document.lineCount, added: 0 }] : [];
  return { file, change: new ChangeOf(document, Document.parse(""), hunks) };
}

/** What guards must judge. For a rename, that is the removal of the old name, and then the change under the new one. */
export function writesOf({ file, change, reindented }: Plan, loaded: Loaded): Omit<Write, "origin" | "editor">[] {
  const { place } = loaded;
  if (!place.to) return [{ file, change, reindented, removes: place.isRemoved }];
  const { path, realPath } = place.to;
  return [
    { ...planOfEntry({ ...loaded, place: { ...place, isRemoved: true } }), removes: true },
    { file: { ...file, path, realPath, renamedTo: undefined }, change, reindented, renamedFrom: file.realPath },
  ];
}

export async function prepareOutcome(
  plan: Plan,
  loaded: Loaded,
  guardNotes: readonly string[],
  bounds: CoreBounds,
): Promise<Outcome> {
  const { change } = plan;
  const { place } = loaded;
  const { opaque } = loaded.file;
  if (opaque && change.hunks.length > 0) throw new Error(`it is ${opaque}.`);
  const { bytes, encoding } = opaque && place.to ? loaded : await encodeText(change.after, loaded.encoding);
  const file = { ...createTextFile(place.to ?? place, { bytes, encoding, document: change.after }, bounds), opaque };
  const mixing = mixingNotes(loaded.encoding, loaded.bytes, bytes);
  const notes = [...(plan.notes ?? []), ...(plan.inner ? [] : repeatNotes(change)), ...mixing, ...guardNotes];
  const details: FileDetails = {
    path: file.path,
    diff: displayDiff(change),
    patch: unifiedPatch(file.path, change),
    notes,
    event: place.isRemoved ? "removed" : place.to ? "renamed" : loaded.file.missing ? "created" : undefined,
    from: place.to && place.path,
    pieces: plan.inner?.map(({ name, change }) => ({ name, diff: displayDiff(change) })),
    unquoted: plan.unquoted || undefined,
  };
  return { loaded, bytes, plan, file, details };
}

async function encodeText(document: Document, wanted: string): Promise<{ bytes: Buffer; encoding: string }> {
  const content = document.toString();
  const bytes = await encode(content, wanted);
  // New first bytes can pass for the BOM of another encoding.
  const encoding = encodingOf(bytes, wanted);
  if (isBinary(bytes, encoding) || (encoding !== wanted && (await decode(bytes, encoding)).text !== content)) {
    throw new Error("the result would no longer read as this text. Send control characters as escapes.");
  }
  return { bytes, encoding };
}
