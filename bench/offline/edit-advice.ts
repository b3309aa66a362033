// What the editors' descriptions and the docs advise.
import { FIRST_TAG, type Guideline, TAG } from "./guidelines.ts";
import type { Call } from "./rig.ts";

const path = "stock.txt";
const LINES = Array.from(
  { length: 60 },
  (_, index) => `  bin ${index + 1} holds ${index % 10 === 9 ? "nuts" : "bolts"}`,
);
const textOf = (lines: readonly string[]): string => `${lines.join("\n")}\n`;
const line = (number: number): string => LINES[number - 1]!;

const read = (args: object = {}): Call => ({ tool: "read", args: { path, ...args } });
const splice = (startLine: number, deleteCount: number, ...newLines: string[]) => ({
  startLine,
  deleteCount,
  newLines,
});
const under = (tag: string, ...edits: object[]): Call => ({ tool: "edit", args: { files: [{ path, tag, edits }] } });
const edit = (...edits: object[]): Call => under(TAG, ...edits);
const quick = (...edits: object[]): Call => ({ tool: "quick_edit", args: { path, edits } });
const target = (...ops: object[]): Call => ({ tool: "target_edit", args: { path, ops } });

const guarded = (start: number, ...lines: string[]) => ({ start, expectedStartLine: line(start), lines });
const replace = (text: string, replacement: string, selector?: object) => ({
  type: "replace",
  target: text,
  replacement,
  ...selector,
});

function advise(advice: string, goal: readonly string[], followed: Call[], naive: Call[]): Guideline {
  return { advice, path, content: textOf(LINES), goal: textOf(goal), followed, naive };
}

const ONE = LINES.with(4, "new");
const TWO = LINES.with(19, "later").toSpliced(4, 1, "new", "more");
const SPAN = LINES.toSpliced(4, 3, "new");
const [first, second] = [splice(5, 1, "new"), splice(20, 1, "later")];
const longer = splice(5, 1, "new", "more");
const insert = { type: "insert_after", target: "bin 5 holds", lines: ["new"] };
const toScrews = (selector?: object): object => replace("nuts", "screws", selector);
const screwsIn = (...numbers: number[]): string[] =>
  LINES.map((text, index) => (numbers.includes(index + 1) ? text.replace("nuts", "screws") : text));

export default [
  advise("lines you have read", ONE, [read({ ranges: "1-9" }), edit(first)], [read({ ranges: "30-39" }), edit(first)]),
  advise("tag is from [path#TAG]", ONE, [read(), edit(first)], [read(), under("latest", first)]),
  advise(
    "(0 inserts before it)",
    LINES.toSpliced(5, 0, "new"),
    [read(), edit(splice(6, 0, "new"))],
    [read(), edit(splice(5, 0, "new"))],
  ),
  advise(
    "one line an item",
    LINES.with(4, "new\nmore"),
    [read(), edit(longer)],
    [read(), edit(splice(5, 1, "new\nmore"))],
  ),
  advise("no N: prefix", ONE, [read(), edit(first)], [read(), edit(splice(5, 1, "5:new"))]),
  advise(
    "All numbers are the tag's: edits never shift each other.",
    TWO,
    [read(), edit(longer, second)],
    [read(), edit(longer, splice(21, 1, "later"))],
  ),
  advise(
    "Use the new tag, not the first",
    TWO,
    [read(), edit(longer), edit(splice(21, 1, "later"))],
    [read(), edit(longer), under(FIRST_TAG, second)],
  ),
  advise(
    "No need to reread.",
    ONE.with(19, "later"),
    [read(), edit(first), edit(second)],
    [read(), edit(first), read(), edit(second)],
  ),
  advise("([] deletes)", LINES.toSpliced(4, 1), [quick(guarded(5))], [quick(guarded(5, ""))]),
  advise("no read needed (rg -n is enough)", ONE, [quick(guarded(5, "new"))], [read(), quick(guarded(5, "new"))]),
  advise(
    "the whole current line",
    ONE,
    [quick(guarded(5, "new"))],
    [quick({ start: 5, expectedStartLine: line(5).trim(), lines: ["new"] })],
  ),
  advise("is required", ONE, [quick(guarded(5, "new"))], [quick({ start: 5, lines: ["new"] })]),
  advise(
    'unless start is "eof" (append)',
    [...LINES, "new"],
    [quick({ start: "eof", lines: ["new"] })],
    [quick({ start: 61, expectedStartLine: "", lines: ["new"] })],
  ),
  advise(
    "Numbers are from before the call.",
    TWO,
    [quick(guarded(5, "new", "more"), guarded(20, "later"))],
    [quick(guarded(5, "new", "more"), { ...guarded(20, "later"), start: 21 })],
  ),
  advise(
    "exact target text",
    ONE.with(4, "  new"),
    [target(replace(line(5), "  new"))],
    [target(replace("bin 5  holds bolts", "new"))],
  ),
  advise("no read needed.", ONE, [target(replace(line(5), "new"))], [read(), target(replace(line(5), "new"))]),
  advise(
    "target must be unique, unless line picks one occurrence",
    screwsIn(20),
    [target(toScrews({ line: 20 }))],
    [target(toScrews())],
  ),
  advise(
    "range picks all in it",
    screwsIn(10, 20, 30),
    [target(toScrews({ range: { startLine: 1, endLine: 30 } }))],
    [target(...[10, 20, 30].map((line) => toScrews({ line })))],
  ),
  advise(
    "Inserts need line and lines.",
    LINES.toSpliced(5, 0, "new"),
    [target({ ...insert, line: 5 })],
    [target(insert)],
  ),
  advise(
    "Each op sees the last one's result.",
    screwsIn(20).toSpliced(5, 0, "new"),
    [target({ ...insert, line: 5 }, toScrews({ line: 21 }))],
    [target({ ...insert, line: 5 }, toScrews({ line: 20 }))],
  ),
  advise(
    "Batch edits in one call.",
    ONE.with(19, "later"),
    [read(), edit(first, second)],
    [read(), edit(first), edit(second)],
  ),
  advise(
    "A range only selects; quick_edit replaces a span",
    SPAN,
    [quick({ ...guarded(5, "new"), end: 7 })],
    [target(replace(line(5), "new", { range: { startLine: 5, endLine: 7 } }))],
  ),
  advise(
    "To insert with quick_edit, restate the line",
    LINES.toSpliced(5, 0, "new"),
    [quick(guarded(5, line(5), "new"))],
    [quick({ ...guarded(6, "new"), end: 5 })],
  ),
  advise(
    "preserveIndent saves typing the indentation",
    LINES.with(4, "  new\n  more"),
    [quick({ ...guarded(5, "new", "more"), preserveIndent: true })],
    [quick(guarded(5, "  new", "  more"))],
  ),
  advise(
    'matchMode "trim" forgives indentation',
    LINES.toSpliced(4, 2, "  new"),
    [target(replace("bin 5 holds bolts\nbin 6 holds bolts", "new", { matchMode: "trim" }))],
    [target(replace("bin 5 holds bolts\nbin 6 holds bolts", "new"))],
  ),
  // Both miscount the end by one. The first then takes the refusal's advice.
  advise(
    "Guard the end of a span too",
    SPAN,
    [8, 7].map((end) => quick({ ...guarded(5, "new"), end, expectedEndLine: line(7) })),
    [quick({ ...guarded(5, "new"), end: 8 })],
  ),
];
