import { createQueue } from "./queue.ts";

const inTurn = createQueue();

/**
 * Defers an `import()` to its first use. Pi's loader can hand out half-initialised modules when two imports overlap,
 * and answers a repeated failed import with `{}`, so imports take turns and each outcome is kept.
 */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => {
    loading ??= inTurn(load).catch((cause) => {
      throw new Error(`a module did not load: ${cause?.message}. Once that is mended, the user must run /reload.`);
    });
    return loading;
  };
}
