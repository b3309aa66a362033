import { realpath, stat } from "node:fs/promises";
import type { Host } from "../host.ts";
import type { Place } from "./load.ts";

/** The host locks by path, which keeps no two names of one file apart. So edits of hard-linked files take turns. */
let hardLinkedTurn: Promise<unknown> = Promise.resolve();

/** Every caller takes its locks in the same order, so none can wait on another in a ring. */
export function withLocks<Result>(host: Host, places: readonly Place[], task: () => Promise<Result>): Promise<Result> {
  const paths = [...new Set(places.map((place) => place.realPath))].sort();

  async function lockFrom(index: number): Promise<Result> {
    const path = paths[index];
    if (path === undefined) return (await Promise.all(paths.map(isHardLinked))).includes(true) ? inTurn(task) : task();
    // Pi's queue resolves the path again. If it has become a link to a file that we hold, we would wait for ourselves.
    if (index > 0 && (await realpath(path).catch(() => path)) !== path) {
      const { path: name } = places.find((place) => place.realPath === path)!;
      throw new Error(`${name}: something else changed it during this call. Read it again.`);
    }
    return host.lock(path, () => lockFrom(index + 1));
  }
  return lockFrom(0);
}

function isHardLinked(path: string): Promise<boolean> {
  return stat(path).then(
    (stats) => stats.nlink > 1,
    () => false,
  );
}

function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const turn = hardLinkedTurn.then(task);
  hardLinkedTurn = turn.then(
    () => {},
    () => {},
  );
  return turn;
}
