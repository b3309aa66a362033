import { decode } from "../files/encoding.ts";
import type { ShrunkFile } from "../files/log/shrunk-entry.ts";
import { findSplices, LANDMARK_CHARACTERS, restoreExactly } from "../files/log/stretches.ts";
import type { Direction, Reversible } from "../files/log/write-log.ts";
import { type FilePath, nameIn } from "../files/paths.ts";
import { isTaken } from "../files/rewrites.ts";
import { errorCode } from "../messages/words.ts";
import type { Registry } from "../plugins/registry.ts";
import { ChangeOf } from "../text/change.ts";
import { type Change, Document } from "../text/document.ts";
import { invertHunks } from "../text/hunks.ts";
import { announce } from "./announce.ts";
import { isUntouched } from "./commit.ts";
import { detailsOf } from "./details.ts";
import { type EditResult, write } from "./edit.ts";
import { assertWritable, type Loaded, load, type Target } from "./load.ts";
import { type Outcome, prepareOutcome, writesOf } from "./outcome.ts";
import { about } from "./refusal.ts";
import { placesOf } from "./targets.ts";

const NAME = "undo";

/** This conversation's last call or, to redo, its last undo. Throws if there is none. */
export async function nextToUndo(direction: Direction, { host }: Registry): Promise<Reversible> {
  await host.log.recover();
  return host.log.latest(direction);
}

/** Takes back a finished call. It is locked, guarded, logged and announced like any other write. */
export function undo({ name, files }: Reversible, registry: Registry, signal: AbortSignal): Promise<EditResult> {
  const targets = files.map((file) => targetOf(file, registry.host.cwd));
  return write(registry, signal, {
    editor: NAME,
    undoes: name,
    places: async () => placesOf(targets),
    async plan() {
      const outcomes: Outcome[] = [];
      for (const [index, file] of files.entries())
        outcomes.push(await reverse(file, targets[index]!, registry, signal));
      return { outcomes };
    },
    // The model may never have seen the text that came back.
    report: async ({ outcomes }) => ({
      text: await announce(outcomes, [], registry, false),
      details: detailsOf(outcomes),
    }),
  });
}

/** A created file is to go, a renamed one to get its old name, and a removed one to come back. */
function targetOf(logged: ShrunkFile, cwd: string): Target {
  const { from, removed, stretches } = logged;
  const isRemoved = removed === undefined && !stretches;
  const placeOf = ({ absolutePath, realPath }: Omit<FilePath, "path">): FilePath => {
    return { path: nameIn(cwd, absolutePath), absolutePath, realPath, creatable: true, isEntry: isRemoved || !!from };
  };
  return { ...placeOf(logged), isRemoved, to: from && placeOf(from) };
}

async function reverse(logged: ShrunkFile, place: Target, registry: Registry, signal: AbortSignal): Promise<Outcome> {
  const { bounds } = registry.setup;
  if (place.to && isTaken(place.to.realPath, place.realPath)) throw new Error(`${place.to.path} exists again.`);
  const limit = Math.max(logged.size ?? 0, 4 * LANDMARK_CHARACTERS);
  // The config may name another encoding by now, which would give the old text other bytes.
  const loaded = await about(place.path, () =>
    load(place, limit, registry, logged.encoding).catch((error) => {
      if (errorCode(error)) throw error;
    }),
  );
  const change = loaded && isUntouched(loaded) && (await changeBack(logged, loaded));
  if (!change) {
    const lost = logged.stretches && loaded?.stats ? ", and the edited lines cannot be found for certain" : "";
    throw new Error(`${place.path} has changed since that edit${lost}.`);
  }
  return about(place.path, async () => {
    await assertWritable(loaded);
    const plan = { file: loaded.file, change };
    const notes: string[] = [];
    for (const write of writesOf(plan, loaded))
      for (const { note } of await registry.check({ ...write, origin: NAME, editor: NAME }, signal)) notes.push(note);
    const outcome = { ...(await prepareOutcome(plan, loaded, notes, bounds)), undone: logged };
    const { removed, opaque, digests } = logged;
    if (removed === undefined || !opaque) return outcome;
    return { ...outcome, bytes: Buffer.from(removed, "base64"), file: { ...outcome.file, opaque, digest: digests[0] } };
  });
}

/** Undefined if the file has changed in a way that leaves any doubt. */
async function changeBack(logged: ShrunkFile, { file }: Loaded): Promise<Change | undefined> {
  const { removed, stretches, encoding, opaque, digests, hunks } = logged;
  const { document, missing = false } = file;
  if (missing !== (removed !== undefined)) return undefined;
  const exactly = (content: string): Change => new ChangeOf(document, Document.parse(content), invertHunks(hunks));
  if (removed !== undefined)
    return exactly(opaque ? "" : (await decode(Buffer.from(removed, "base64"), encoding)).text);
  if (file.digest === digests[1]) return exactly(stretches ? restoreExactly(document, stretches) : "");
  const splices = stretches && findSplices(document, stretches);
  return splices && document.splice(splices);
}
