import type { Stats } from "node:fs";
import { realpath } from "node:fs/promises";
import { readFileUpTo } from "../files/input.ts";
import { causeOf } from "../files/paths.ts";
import { type StagedWrite, stageWrite, TornFile } from "../files/staged-write.ts";
import type { Loaded } from "./load.ts";

export interface Pending {
  readonly loaded: Loaded;
  readonly bytes: Buffer;
}

/** The one failure after which some file is not as it was. The message gives each file's state. */
export class PartialWrite extends Error {}

/** Writes every file or none: all are staged before the first is applied, and a failure puts the earlier ones back. */
export async function commit(writes: readonly Pending[], signal: AbortSignal): Promise<void> {
  const staged: StagedWrite[] = [];
  let done = 0;
  let current = writes[0]!;
  try {
    for (current of writes) {
      const { place, stats, bytes } = current.loaded;
      staged.push(await stageWrite(place.realPath, stats!, bytes, current.bytes));
    }
    // The last chance to stop. Past here, finishing is safer than turning back.
    signal.throwIfAborted();
    for (current of writes.slice(1)) await assertUntouched(current.loaded);
    for (current of writes) {
      await assertUntouched(current.loaded);
      await staged[done]!.apply();
      done++;
    }
  } catch (error) {
    // First, because rolling back may need the space.
    await Promise.all(staged.map((write) => write.discard()));
    const failure = `${current.loaded.place.path}: ${causeOf(error)}`;
    const states = await rollBack(writes, done, error instanceof TornFile);
    throw states
      ? new PartialWrite(`The write failed part-way. ${failure}\n${states}\nRead these files before going on.`)
      : new Error(failure);
  }
  await Promise.all(staged.map((write) => write.discard()));
}

/** Pi's queue keeps out only Pi's own writers, so look once more for any other. */
async function assertUntouched({ place, stats, bytes }: Loaded): Promise<void> {
  const [now, realPath] = await Promise.all([readFileUpTo(place.realPath, bytes.length), realpath(place.absolutePath)]);
  const same = (["ino", "dev", "mode", "uid", "gid", "nlink"] satisfies (keyof Stats)[]).every(
    (key) => now.stats[key] === stats?.[key],
  );
  if (!same || realPath !== place.realPath || !now.bytes?.equals(bytes)) {
    throw new Error("something else changed it during this call. Read it again.");
  }
}

/** Restores the first `done` files. Returns each file's state if any is not as it was. */
async function rollBack(writes: readonly Pending[], done: number, nextIsTorn: boolean): Promise<string | undefined> {
  const states: string[] = writes.map((_, index) =>
    index === done && nextIsTorn ? "may be half written" : "unchanged",
  );
  for (const [index, write] of writes.slice(0, done).entries()) {
    await restore(write).catch((error) => {
      states[index] =
        error instanceof TornFile ? "may be half written" : `edited, and not restored (${causeOf(error)})`;
    });
  }
  if (states.every((state) => state === "unchanged")) return undefined;
  return writes.map((write, index) => `${write.loaded.place.path}: ${states[index]}`).join("\n");
}

async function restore({ loaded, bytes }: Pending): Promise<void> {
  const now = await readFileUpTo(loaded.place.realPath, bytes.length);
  if (!now.bytes?.equals(bytes)) throw new Error("something else changed it since");
  const write = await stageWrite(loaded.place.realPath, now.stats, bytes, loaded.bytes);
  await write.apply().finally(write.discard);
}
