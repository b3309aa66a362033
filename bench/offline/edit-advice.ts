// What the description of `edit` advises.
import { advise, LINES, line, ONE, path, read, screwsIn, TWO } from "./bins.ts";
import { FIRST_TAG, type Guideline, TAG } from "./guidelines.ts";
import type { Call } from "./rig.ts";

const edit = (...edits: object[]): Call => ({ tool: "edit", args: { path, edits } });
const under = (tag: string, ...edits: object[]): Call => ({ tool: "edit", args: { path, tag, edits } });
const grep = (flags: string): Call => ({ tool: "bash", args: { command: `grep ${flags} 'bin 5 ' ${path}` } });
const put = (at: string, ...lines: string[]): object => ({ at, newText: lines.join("\n") });

const [first, longer, second] = [put("5", "new"), put("5", "new", "more"), put("20", "later")];
const toScrews = { oldText: "nuts", newText: "screws" };
const block = LINES.slice(9, 30);
const deeper = block.map((text) => `  ${text}`);

const pump = (n: number): string => `// Opens valve ${n}.\nfunction pump${n}() {\n  open(${n});\n}\n`;
const pumps = (...numbers: number[]): string => numbers.map(pump).join("\n");

function adviseOnCode(advice: string, naive: Call[]): Guideline {
  const onCode = ({ tool, args }: Call): Call => ({ tool, args: { ...args, path: "a.js" } });
  const followed = [onCode(edit(put("pump2")))];
  return { advice, path: "a.js", content: pumps(1, 2, 3), goal: pumps(1, 3), followed, naive: naive.map(onCode) };
}

export default [
  advise("as read or grep -n showed them", ONE, [grep("-n"), edit(first)], [grep("-F"), edit(first)]),
  advise(
    "placed in the files as they were before the call",
    TWO,
    [read(), edit(longer, second)],
    [read(), edit(longer, put("21", "later"))],
  ),
  adviseOnCode("no read needed", [read(), edit(put("6-10"))]),
  adviseOnCode("its comments go with it", [edit(put("pump2"), { oldText: "// Opens valve 2.\n", newText: "" })]),
  advise('("" deletes)', LINES.toSpliced(4, 1), [read(), edit(put("5"))], [read(), edit({ at: "5" })]),
  advise(
    "exact, unique",
    screwsIn(20),
    [edit({ oldText: "20 holds nuts", newText: "20 holds screws" })],
    [edit(toScrews)],
  ),
  advise(
    "all: every whole-word match",
    screwsIn(10, 20, 30, 40, 50, 60),
    [edit({ ...toScrews, all: true })],
    [edit(...[10, 20, 30, 40, 50, 60].map((at) => ({ at: String(at), ...toScrews })))],
  ),
  advise("oldText within at", screwsIn(20), [edit({ at: "20", ...toScrews })], [edit(toScrews)]),
  advise(
    "before or after a place inserts whole lines",
    LINES.toSpliced(5, 0, "new"),
    [grep("-n"), edit({ after: "5", newText: "new" })],
    [grep("-n"), edit({ oldText: line(5), newText: `${line(5)}\nnew` })],
  ),
  advise(
    'after "end" appends',
    [...LINES, "new"],
    [edit({ after: "end", newText: "new" })],
    [read(), edit({ after: "60", newText: "new" })],
  ),
  advise(
    "Never retype code",
    [...LINES.toSpliced(9, block.length), ...block],
    [read(), edit({ after: "60", move: "10-30" })],
    [read(), edit(put("10-30"), { after: "60", newText: block.join("\n") })],
  ),
  advise(
    "indent shifts at by N levels",
    LINES.toSpliced(9, block.length, ...deeper),
    [read(), edit({ at: "10-30", indent: 1 })],
    [read(), edit(put("10-30", ...deeper))],
  ),
  advise(
    "After an edit, line numbers need the tag",
    TWO,
    [read(), edit(longer), under(TAG, put("21", "later"))],
    [read(), edit(longer), edit(put("21", "later"))],
  ),
  advise(
    "old tags stay good",
    TWO,
    [read(), edit(longer), under(FIRST_TAG, second)],
    [read(), edit(longer), read(), edit(put("21", "later"))],
  ),
  advise("Leave out read's numbers", ONE, [read(), edit(first)], [read(), edit(put("5", "5:new"))]),
  advise(
    "Batch edits in one call",
    ONE.with(19, "later"),
    [read(), edit(first, second)],
    [read(), edit(first), under(TAG, second)],
  ),
];
