import { realpath } from "node:fs/promises";
import { CHANGED } from "./in-place.ts";
import { type FilePath, realPathOf } from "./paths.ts";

/** Runs `task` while no other writer in this process has the file. Not re-entrant. */
export type Lock = <Result>(realPath: string, task: () => Promise<Result>) => Promise<Result>;

/** Every caller takes its locks in the same order, so none can wait on another in a ring. */
export function withLocks<Result>(
  lock: Lock,
  places: readonly FilePath[],
  task: () => Promise<Result>,
): Promise<Result> {
  const keyOf = ({ realPath, isEntry }: FilePath): string => (isEntry ? realPathOf(realPath) : realPath);
  const paths = [...new Set(places.map(keyOf))].sort();

  async function lockFrom(index: number): Promise<Result> {
    const path = paths[index];
    if (path === undefined) return task();
    // Pi's queue resolves the path again. If it has become a link to a file that we hold, we would wait for ourselves.
    if (index > 0 && (await realpath(path).catch(() => path)) !== path) {
      const { path: name } = places.find((place) => keyOf(place) === path)!;
      throw new Error(`${name}: ${CHANGED}`);
    }
    return lock(path, () => lockFrom(index + 1));
  }
  return lockFrom(0);
}
