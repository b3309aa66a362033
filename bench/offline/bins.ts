// The file on which advice about editing is tried.
import type { Guideline } from "./guidelines.ts";
import type { Call } from "./rig.ts";

export const path = "stock.txt";
export const LINES = Array.from(
  { length: 60 },
  (_, index) => `  bin ${index + 1} holds ${index % 10 === 9 ? "nuts" : "bolts"}`,
);
export const line = (number: number): string => LINES[number - 1]!;
export const read = (args: object = {}): Call => ({ tool: "read", args: { path, ...args } });

export const ONE = LINES.with(4, "new");
export const TWO = LINES.with(19, "later").toSpliced(4, 1, "new", "more");
export const screwsIn = (...numbers: number[]): string[] =>
  LINES.map((text, index) => (numbers.includes(index + 1) ? text.replace("nuts", "screws") : text));

const textOf = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

export function advise(advice: string, goal: readonly string[], followed: Call[], naive: Call[]): Guideline {
  return { advice, path, content: textOf(LINES), goal: textOf(goal), followed, naive };
}
