import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createQueue } from "./queue.ts";

/** More than any one import adds to the loader's cache. */
const ROOM_BYTES = 2 << 20;

const inTurn = createQueue();
/** Under jiti, `require` is the loader itself. */
const loader = typeof require === "function" ? require : {};

/**
 * Defers an `import()` to its first use. Pi's loader can hand out half-initialised modules when two imports overlap,
 * and answers a repeated failed import with `{}`, so imports take turns and each outcome is kept.
 */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => {
    loading ??= inTurn(() => despiteFullCache(loader, load));
    return loading;
  };
}

/** The loader, jiti, fails an import that it cannot cache in the temporary folder. With no room there, it must not try. */
export async function despiteFullCache<Module>(jiti: object, load: () => Promise<Module>): Promise<Module> {
  const { options } = jiti as { options?: { fsCache?: unknown } };
  const folder = options?.fsCache;
  if (!options || typeof folder !== "string" || hasRoom(folder)) return load();
  options.fsCache = false;
  return load().finally(() => {
    options.fsCache = folder;
  });
}

function hasRoom(folder: string): boolean {
  const probe = join(folder, `room-${process.pid}`);
  try {
    try {
      writeFileSync(probe, Buffer.alloc(ROOM_BYTES), { flag: "wx" });
    } finally {
      rmSync(probe, { force: true });
    }
    return true;
  } catch {
    return false;
  }
}
