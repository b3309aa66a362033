import { sha256 } from "./fixture.ts";
import { ARMS, type Settings, type Trial } from "./format.ts";

export type Slot = Pick<Trial, "model" | "fixture" | "round" | "arm">;

function shuffled<Item>(items: readonly Item[], seed: string): Item[] {
  return items
    .map((item, index) => ({ item, rank: sha256(`${seed} ${index}`) }))
    .sort((one, other) => (one.rank < other.rank ? -1 : 1))
    .map(({ item }) => item);
}

/**
 * The trials in order. The two arms of a task run back to back, so that a provider's slow hour hits both,
 * and take turns to go first, so that neither always finds a warm cache.
 */
export function schedule({ models, fixtures, trials, seed }: Settings): Slot[] {
  const tasks = models
    .flatMap((model) => Object.keys(fixtures).map((fixture) => ({ model, fixture })))
    .map((task, index) => ({ task, index }));
  return Array.from({ length: trials }, (_, done) => done + 1).flatMap((round) =>
    shuffled(tasks, `${seed} ${round}`).flatMap(({ task, index }) =>
      ((seed + round + index) % 2 ? ARMS.toReversed() : ARMS).map((arm) => ({ ...task, round, arm })),
    ),
  );
}
