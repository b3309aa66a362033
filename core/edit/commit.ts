import { realpathSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import type { TextFile } from "../contract/shown.ts";
import type { Plan } from "../contract/writing.ts";
import { CHANGED, isLink, missingFolders, type OnDisk, type Rewrite, statAndRead } from "../files/in-place.ts";
import { keysOf } from "../files/log/claim.ts";
import type { LoggedFile } from "../files/log/entry.ts";
import { failureAt } from "../files/log/store.ts";
import { causeOf, type FilePath } from "../files/paths.ts";
import { dropFolders, isTaken, judge, perform, revert, type State } from "../files/rewrites.ts";
import type { Registry } from "../plugins/registry.ts";
import type { Loaded } from "./load.ts";

export interface Pending {
  readonly loaded: Loaded;
  readonly bytes: Buffer;
  readonly plan: Plan;
  readonly file: TextFile;
  /** For an undo: the folders that were made for the name that goes, and what a file that comes back was. */
  readonly undone?: Pick<Rewrite, "folders" | "mode" | "owner">;
}

/** The one failure after which some file is not as it was. The message gives each file's state. */
export class PartialWrite extends Error {}

const UNCHANGED = "unchanged";

/** Writes every file or none. The call is logged first, so what a failure here cannot put back, recovery does. */
export function commit(
  writes: readonly Pending[],
  registry: Registry,
  signal: AbortSignal,
  undoes?: string,
): Promise<void> {
  // A removed file can come back only as a copy, so removals wait until all else has worked.
  const rank = ({ loaded: { place } }: Pending): number => (place.isRemoved ? 2 : place.to ? 1 : 0);
  const ordered = writes.toSorted((a, b) => rank(a) - rank(b));
  return registry.host.log.withRoom(() => attempt(ordered, registry, signal, undoes), undoes);
}

async function attempt(
  writes: readonly Pending[],
  { host, setup }: Registry,
  signal: AbortSignal,
  undoes?: string,
): Promise<void> {
  const files = writes.map(toLogged);
  const transaction = await host.log.begin(files, undoes);
  let opened = 0;
  let current = writes[0]!;
  try {
    // The last chance to stop. Past here, finishing is safer than turning back.
    signal.throwIfAborted();
    for (current of writes.slice(1)) assertUntouched(current.loaded);
    for (const [index, file] of files.entries()) {
      current = writes[index]!;
      perform(file, assertUntouched(current.loaded), () => {
        opened = index + 1;
      });
    }
  } catch (error) {
    const failure = `${current.file.path}: ${causeOf(error)}`;
    transaction.revert();
    // Last first, which frees the room that a half-grown file took.
    const states = files
      .toReversed()
      .map((file, back) => restore(file, files.length - back <= opened))
      .reverse();
    if (states.every((state) => state === UNCHANGED)) {
      transaction.drop();
      throw failureAt(current.file.realPath, failure, error);
    }
    const list = writes.map(({ file }, index) => `${file.path}: ${states[index]}`).join("\n");
    throw new PartialWrite(`The write failed part-way. ${failure}\n${list}\nRead these files before going on.`);
  }
  transaction.finish(setup.bounds);
}

function toLogged({ loaded, bytes, plan, file, undone }: Pending): LoggedFile {
  const { stats, place, encoding } = loaded;
  const { realPath, absolutePath } = place.to ?? place;
  const vacated = undone?.folders ?? [];
  return {
    realPath,
    absolutePath,
    from: place.to && { realPath: place.realPath, absolutePath: place.absolutePath, folders: vacated },
    keys: [...keysOf(place.realPath), ...(place.to ? [realPath] : [])],
    before: stats && loaded.bytes,
    after: place.isRemoved ? undefined : bytes,
    digests: [loaded.file.digest, file.digest],
    mode: stats?.mode ?? undone?.mode,
    owner: stats ? [stats.uid, stats.gid] : undone?.owner,
    folders: place.isRemoved ? vacated : stats && !place.to ? [] : missingFolders(realPath),
    encoding,
    opaque: loaded.file.opaque ?? file.opaque,
    hunks: plan.change.hunks,
  };
}

/** The locks keep out only Pi's writers, so check once more that no other program has written. */
function assertUntouched({ place, stats, bytes }: Loaded): OnDisk | undefined {
  const { realPath, absolutePath, to } = place;
  const now = statAndRead(realPath, bytes.length, isLink(stats?.mode));
  const keys = ["ino", "dev", "mode", "uid", "gid", "nlink"] satisfies (keyof Stats)[];
  const same =
    keys.every((key) => now?.stats[key] === stats?.[key]) &&
    (!stats || now?.bytes?.equals(bytes)) &&
    (stats?.isFile() ? realpathSync.native(absolutePath) === realPath : hasItsFolder(place)) &&
    (!to || (!isTaken(to.realPath, realPath) && hasItsFolder(to)));
  if (!same) throw new Error(CHANGED);
  return now;
}

/** No link has taken the place of a folder above it. */
function hasItsFolder({ realPath }: FilePath): boolean {
  const folder = dirname(missingFolders(realPath).at(-1) ?? realPath);
  return realpathSync.native(folder) === folder;
}

export function isUntouched(loaded: Loaded): boolean {
  try {
    assertUntouched(loaded);
    return true;
  } catch {
    return false;
  }
}

/** Returns the file's state in words. */
function restore(file: LoggedFile, wasOpened: boolean): string {
  let state: State = wasOpened ? "torn" : "old";
  try {
    if (wasOpened) {
      const judged = judge(file, false);
      state = judged.state;
      if (state === "changed") return "edited, and not restored (something else changed it since)";
      if (state !== "old") revert(file, judged.found);
      state = "old";
    }
    dropFolders(file, "old");
    return UNCHANGED;
  } catch (error) {
    return `${state === "old" ? "not created, but its folder stays" : "may be half written"} (${causeOf(error)})`;
  }
}
