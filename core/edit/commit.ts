import { realpathSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import type { TextFile } from "../contract/sight.ts";
import type { Plan } from "../contract/writing.ts";
import { apply, CHANGED, type Found, look, missingFolders, putBack, removeFolders } from "../files/in-place.ts";
import { keysOf } from "../files/log/claim.ts";
import type { LoggedFile } from "../files/log/entry.ts";
import { judge, type State } from "../files/log/recovery.ts";
import { failureAt } from "../files/log/store.ts";
import { causeOf } from "../files/paths.ts";
import type { Registry } from "../plugins/registry.ts";
import type { Loaded } from "./load.ts";

export interface Pending {
  readonly loaded: Loaded;
  readonly bytes: Buffer;
  readonly plan: Plan;
  readonly file: TextFile;
  /** The file goes, and with it these folders. Only an undo does that. */
  readonly removes?: readonly string[];
  /** The mode of a file that comes back. */
  readonly mode?: number;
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
  return registry.host.log.withRoom(() => attempt(writes, registry, signal, undoes), undoes);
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
      apply(file, assertUntouched(current.loaded), () => opened++);
    }
  } catch (error) {
    const failure = `${current.loaded.place.path}: ${causeOf(error)}`;
    transaction.revert();
    // Last first, which frees the room that a half-grown file took.
    const states = files
      .toReversed()
      .map((file, back) => restore(file, files.length - back <= opened))
      .reverse();
    if (states.every((state) => state === UNCHANGED)) {
      transaction.drop();
      throw failureAt(current.loaded.place.realPath, failure, error);
    }
    const list = writes.map(({ loaded }, index) => `${loaded.place.path}: ${states[index]}`).join("\n");
    throw new PartialWrite(`The write failed part-way. ${failure}\n${list}\nRead these files before going on.`);
  }
  transaction.finish(setup.bounds);
}

function toLogged({ loaded, bytes, plan, file, removes, mode }: Pending): LoggedFile {
  const { stats, place, encoding } = loaded;
  const { realPath, absolutePath } = place;
  return {
    realPath,
    absolutePath,
    keys: keysOf(realPath),
    before: stats && loaded.bytes,
    after: removes ? undefined : bytes,
    digests: [loaded.file.digest, file.digest],
    mode: stats?.mode ?? mode,
    folders: removes ?? (stats ? [] : missingFolders(realPath)),
    encoding,
    hunks: plan.change.hunks,
  };
}

/** The locks keep out only Pi's writers, so look once more for any other. */
function assertUntouched({ place: { realPath, absolutePath }, stats, bytes }: Loaded): Found | undefined {
  const now = look(realPath, bytes.length);
  const keys = ["ino", "dev", "mode", "uid", "gid", "nlink"] satisfies (keyof Stats)[];
  const anchor = stats ? realPath : dirname(missingFolders(realPath).at(-1) ?? realPath);
  const same =
    keys.every((key) => now?.stats[key] === stats?.[key]) &&
    (!stats || now?.bytes?.equals(bytes)) &&
    realpathSync.native(stats ? absolutePath : anchor) === anchor;
  if (!same) throw new Error(CHANGED);
  return now;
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
      if (state !== "old") putBack(file, judged.found);
      state = "old";
    }
    if (!file.before) removeFolders(file.folders);
    return UNCHANGED;
  } catch (error) {
    return `${state === "old" ? "not created, but its folder stays" : "may be half written"} (${causeOf(error)})`;
  }
}
