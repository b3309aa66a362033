import { realpathSync, type Stats } from "node:fs";
import { apply, isTorn, look, missingFolders, type Rewrite, removeFolders } from "../files/in-place.ts";
import { causeOf } from "../files/paths.ts";
import type { Loaded } from "./load.ts";

export interface Pending {
  readonly loaded: Loaded;
  readonly bytes: Buffer;
}

type Write = Rewrite & { readonly loaded: Loaded };

/** The one failure after which some file is not as it was. The message gives each file's state. */
export class PartialWrite extends Error {}

/** Writes every file or none: a failure puts the earlier ones back. */
export async function commit(pending: readonly Pending[], signal: AbortSignal): Promise<void> {
  const writes = pending.map(({ loaded, bytes }): Write => {
    const { stats, place } = loaded;
    const folders = stats ? [] : missingFolders(place.realPath);
    return {
      loaded,
      realPath: place.realPath,
      before: stats && loaded.bytes,
      after: bytes,
      mode: stats?.mode,
      folders,
    };
  });
  // The last chance to stop. Past here, finishing is safer than turning back.
  signal.throwIfAborted();
  let opened = 0;
  let current = writes[0]!;
  try {
    for (current of writes.slice(1)) assertUntouched(current.loaded);
    for (current of writes) {
      assertUntouched(current.loaded);
      apply(current, () => opened++);
    }
  } catch (error) {
    const failure = `${current.loaded.place.path}: ${causeOf(error)}`;
    const states = writes.map((write, index) => (index < opened ? restore(write) : "unchanged"));
    for (const { folders } of writes) removeFolders(folders);
    if (states.every((state) => state === "unchanged")) throw new Error(failure);
    const list = writes.map((write, index) => `${write.loaded.place.path}: ${states[index]}`).join("\n");
    throw new PartialWrite(`The write failed part-way. ${failure}\n${list}\nRead these files before going on.`);
  }
}

/** The locks keep out only Pi's own writers, so look once more for any other. */
function assertUntouched({ place, stats, bytes }: Loaded): void {
  const now = look(place.realPath, bytes.length);
  const keys = ["ino", "dev", "mode", "uid", "gid", "nlink"] satisfies (keyof Stats)[];
  const same =
    keys.every((key) => now?.stats[key] === stats?.[key]) &&
    (!stats || (now?.bytes?.equals(bytes) && realpathSync.native(place.absolutePath) === place.realPath));
  if (!same) throw new Error("something else changed it during this call. Read it again.");
}

function restore(write: Write): string {
  const { realPath, before = Buffer.alloc(0), after = Buffer.alloc(0) } = write;
  try {
    const found = look(realPath, Math.max(before.length, after.length))?.bytes;
    if (!found || !(found.equals(after) || isTorn(found, before, after, false)))
      return "edited, and not restored (something else changed it since)";
    apply({ ...write, before: found, after: write.before });
    return "unchanged";
  } catch {
    return "may be half written";
  }
}
