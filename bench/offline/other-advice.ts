// What the descriptions of `quick_edit` and `target_edit` advise, for a model that is given them, and what the docs add.
import { advise, LINES, line, ONE, path, read, screwsIn, TWO } from "./bins.ts";
import type { Call } from "./rig.ts";

const quick = (...edits: object[]): Call => ({ tool: "quick_edit", args: { path, edits } });
const target = (...ops: object[]): Call => ({ tool: "target_edit", args: { path, ops } });

const guarded = (start: number, ...lines: string[]) => ({ start, expectedStartLine: line(start), lines });
const replace = (text: string, replacement: string, selector?: object) => ({
  type: "replace",
  target: text,
  replacement,
  ...selector,
});

const SPAN = LINES.toSpliced(4, 3, "new");
const insert = { type: "insert_after", target: "bin 5 holds", lines: ["new"] };
const toScrews = (selector?: object): object => replace("nuts", "screws", selector);

export default [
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
