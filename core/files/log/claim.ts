// The lock between Pis. A call posts one file that lists its keys, and only then reads the others'. Of two calls that
// want a key, at least one sees the other. No name is used twice, so removing a dead Pi's file can harm no live one's.
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type Active, activeName, isAlive, isCall, parseActive } from "./owner.ts";
import { quietly, type Store } from "./store.ts";

const LONGEST_PAUSE_MS = 25;

/** Locks of this process that could not be removed. They would look held for as long as it lives. */
const unreleased = new Set<() => void>();

/** The path, and what all hard links to the file share. */
export function keysOf(path: string): string[] {
  const keys = [path];
  quietly(() => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats) keys.push(`${stats.dev}:${stats.ino}`);
  });
  return keys;
}

/** Another call holds `key`. */
export class Busy extends Error {
  readonly key: string;

  constructor(key: string, { pid }: Active) {
    super(`another Pi (process ${pid}) is still editing it. Send the call again; if that fails too, tell the user.`);
    this.key = key;
  }
}

export interface Claim {
  /** The unfinished calls in the log. Any that has one of the keys was abandoned. */
  readonly calls: readonly Active[];
  release(): void;
}

export async function claim(
  store: Store,
  keys: readonly string[],
  waitMs: number,
  signal?: AbortSignal,
): Promise<Claim> {
  const name = activeName("lock");
  const wanted = new Set(keys);
  const release = (): void => {
    unreleased.add(release);
    quietly(() => {
      store.remove(name);
      unreleased.delete(release);
    });
  };
  for (const retry of [...unreleased]) retry();
  const deadline = performance.now() + waitMs;
  try {
    for (let pause = 1, state = "new"; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      // Each key ends in a NUL, so a list that is still being written reads as a shorter one.
      if (state === "new") store.write(name, [Buffer.from(keys.map((key) => `${key}\0`).join(""))]);
      const others = parseActive(store.list("active")).filter((other) => other.name !== name);
      const holders = holdersAmong(others, wanted, store);
      const [first] = holders;
      if (!first && state !== "aside") return { calls: others.filter(isCall), release };
      if (first && performance.now() >= deadline) throw new Busy(first.key, first);
      // The newer claim withdraws, so that two never wait for each other, and the older is not overtaken.
      if (holders.some((holder) => holder.name < name)) {
        store.remove(name);
        state = "aside";
      } else state = state === "aside" ? "new" : "posted";
      if (first) await sleep(pause, undefined, { signal });
    }
  } catch (error) {
    release();
    throw error;
  }
}

function holdersAmong(
  others: readonly Active[],
  wanted: ReadonlySet<string>,
  store: Store,
): (Active & { key: string })[] {
  return others.flatMap((other) => {
    if (other.kind !== "lock") return [];
    if (!isAlive(other)) {
      store.remove(other.name);
      return [];
    }
    const keys = store.read(other.name)?.toString().split("\0").slice(0, -1);
    const key = keys?.find((key) => wanted.has(key));
    return key ? { ...other, key } : [];
  });
}
