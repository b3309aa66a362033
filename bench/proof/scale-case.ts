import type { Standalone } from "../../core/testing/standalone.ts";
import { Random } from "../../test/support/naive/random.ts";

export type Timed = () => unknown;

export interface ScaleCase {
  readonly name: string;
  /** The larger of the two sizes that are run. The other is a tenth of it. */
  readonly size: number;
  /** The pieces of the file `f`. */
  file?(size: number): Iterable<string>;
  /** Does what is not timed, and returns what is. */
  prepare(engine: Standalone, size: number, put: (content: string) => void): Timed | Promise<Timed>;
  /** What the refusal must say. Without it, the call must succeed. */
  readonly refusal?: RegExp;
}

export const times = <Item>(length: number, make: (number: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index + 1));
/** With its ending, 40 bytes. */
export const row = (number: number): string => `  const v${number} = compute(${number});`.padEnd(39, "/");
export function* rows(count: number): Iterable<string> {
  for (let done = 0; done < count; done += 10_000)
    yield times(Math.min(10_000, count - done), (number) => `${row(done + number)}\n`).join("");
}
/** Drawn from 200 lines, the same each time. */
export function commonRows(count: number): string {
  const random = new Random(1);
  return times(count, () => `${row(random.below(200))}\n`).join("");
}
/** A change on every hundredth line. */
export const spread = <Item>(lines: number, make: (line: number) => Item): Item[] =>
  times(lines / 100, (at) => make(at * 100 - 50));

export async function readAll(engine: Standalone, lines: number): Promise<string> {
  let text = "";
  for (let line = 1; line <= lines; line += 1000) ({ text } = await engine.read({ path: "f", ranges: `${line}+1000` }));
  return /#(\w+)\]/.exec(text)![1]!;
}
