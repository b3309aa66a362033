import { matchesGlob } from "../../core/matching/glob.ts";
import { unescapeOnce } from "../../core/matching/model-text.ts";
import type { Standalone } from "../../core/testing/standalone.ts";
import { PLACE_CASES } from "./place-cases.ts";
import { commonRows, readAll, row, rows, type ScaleCase, spread, type Timed, times } from "./scale-case.ts";

const splice = (startLine: number): object => ({ startLine, deleteCount: 1, newLines: ["new", "lines"] });
const edit =
  (engine: Standalone, tag: string, edits: object[]): Timed =>
  () =>
    engine.edit("edit", { files: [{ path: "f", tag, edits }] });
const quick =
  (engine: Standalone, edits: object[]): Timed =>
  () =>
    engine.edit("quick_edit", { path: "f", edits });
const target =
  (engine: Standalone, ops: object[]): Timed =>
  () =>
    engine.edit("target_edit", { path: "f", ops });
const line = (start: number): object => ({ start, expectedStartLine: row(start), lines: ["new"] });
const replace = (text: string, rest?: object): object => ({
  type: "replace",
  target: text,
  replacement: "new",
  ...rest,
});

const AT_THE_TAG_LIMIT: Omit<ScaleCase, "size">[] = [
  { name: "Read a window", prepare: (engine, n) => () => engine.read({ path: "f", ranges: `${n / 2}+50` }) },
  { name: "edit, 1 change", prepare: async (engine, n) => edit(engine, await readAll(engine, n), [splice(n / 2)]) },
  {
    name: "edit, 1% of lines",
    prepare: async (engine, n) => edit(engine, await readAll(engine, n), spread(n, splice)),
  },
  {
    name: "edit, 1% of lines, after an outside change",
    async prepare(engine, n, put) {
      const tag = await readAll(engine, n);
      put(["header\n", ...rows(n - 1)].join(""));
      return edit(engine, tag, spread(n, splice));
    },
  },
  {
    name: "edit, after an outside change among repeated lines",
    file: (n) => ["x\ny\n".repeat(n / 2)],
    async prepare(engine, n, put) {
      const tag = await readAll(engine, n);
      put("x\ny\n".repeat(n / 2 - 1));
      return edit(engine, tag, [{ startLine: 2, deleteCount: n / 2 }]);
    },
    refusal: /stale/,
  },
  {
    name: "edit, 1% of lines, after an outside change, no line unique",
    file: (n) => [commonRows(n - 1)],
    async prepare(engine, n, put) {
      const tag = await readAll(engine, n);
      put(`header\n${commonRows(n - 1)}`);
      return edit(engine, tag, spread(n, splice));
    },
  },
  { name: "quick_edit, 1% of lines", prepare: (engine, n) => quick(engine, spread(n, line)) },
  {
    name: "quick_edit, 1% of lines, all mismatched",
    prepare: (engine, n) =>
      quick(
        engine,
        spread(n, (start) => ({ ...line(start), expectedStartLine: "const v = 1" })),
      ),
    refusal: /is not line/,
  },
  {
    name: "target_edit, 100 ops",
    prepare: (engine) =>
      target(
        engine,
        times(100, (at) => replace(row(at * 100))),
      ),
  },
  {
    name: "target_edit, 100 ops by trim",
    prepare: (engine) =>
      target(
        engine,
        times(100, (at) => replace(`\t${row(at * 100)}`)),
      ),
  },
  {
    name: "target_edit, a miss of three lines",
    prepare: (engine, n) => target(engine, [replace([row(n / 2), "fake", row(n / 2 + 2)].join("\n"))]),
    refusal: /Candidate block/,
  },
];

const OTHERS: ScaleCase[] = [
  {
    name: "target_edit, ops on 100,000 lines",
    size: 1000,
    file: () => rows(100_000),
    prepare: (engine, n) =>
      target(
        engine,
        times(n, (at) => replace(row(at * 100))),
      ),
  },
  {
    name: "quick_edit, lines up to 64 MiB",
    size: 1_670_000,
    file: rows,
    prepare: (engine) => quick(engine, [line(9)]),
  },
  {
    name: "target_edit, a miss in lines up to 64 MiB",
    size: 1_670_000,
    file: rows,
    prepare: (engine) => target(engine, [replace([row(7), "fake", row(9)].join("\n"))]),
    refusal: /Candidate block/,
  },
  {
    name: "quick_edit, deleting short lines up to 16 MiB",
    size: 8_000_000,
    file: (n) => ["0\n".repeat(n)],
    prepare: (engine, n) => quick(engine, [{ start: 2, end: n, expectedStartLine: "0", lines: [] }]),
  },
  {
    name: "target_edit, characters of a repetitive target",
    size: 2_000_000,
    file: (n) => ["a".repeat(8 * n)],
    prepare: (engine, n) => target(engine, [replace(`${"a".repeat(n / 2)}b${"a".repeat(n / 2)}`)]),
    refusal: /not found/,
  },
  {
    name: "Read the middle of a log, lines up to 1 GB",
    size: 25_000_000,
    file: (n) => Array<string>(n / 10_000).fill([...rows(10_000)].join("")),
    prepare: (engine, n) => () => engine.read({ path: "f", ranges: `${n / 2}+50` }),
  },
  {
    name: "edit under the first tag, after a resume with this many scattered edits",
    size: 10_000,
    file: (n) => ["x\n".repeat(5 * n)],
    async prepare(engine, n) {
      const tag = await readAll(engine, 1);
      for (let turn = 1; turn <= n; turn++)
        await quick(engine, [{ start: 5 * turn, expectedStartLine: "x", lines: ["y"] }])();
      engine.branch = structuredClone(engine.branch);
      return edit(engine, tag, [splice(1)]);
    },
  },
];

const PAST_A_LIMIT: ScaleCase[] = [
  {
    name: "Past a limit: lines of a file",
    size: 17_000_000,
    file: (n) => Array<string>(n / 10_000).fill([...rows(10_000)].join("")),
    prepare: (engine) => quick(engine, [line(9)]),
    refusal: /over the limit/,
  },
  {
    name: "Past a limit: changes",
    size: 20_000,
    file: () => rows(100),
    prepare: (engine, n) => quick(engine, times(n, line)),
    refusal: /Split the call/,
  },
  {
    name: "Past a limit: bytes of arguments",
    size: 50_000_000,
    file: () => rows(100),
    prepare: (engine, n) => target(engine, [replace("a".repeat(n))]),
    refusal: /Split the call/,
  },
  {
    name: "Past a limit: new text, by indentation",
    size: 1_000_000,
    file: (n) => [" ".repeat(n), "a\n"],
    prepare: (engine, n) => target(engine, [replace("\ta", { replacement: "b\n".repeat(n) })]),
    refusal: /Split the call/,
  },
];

const PARSERS: ScaleCase[] = [
  {
    name: "Parse characters of a selector",
    size: 16_000,
    file: () => rows(100),
    prepare: (engine, n) => () => engine.read({ path: "f", selector: `${"1 ,".repeat(n / 4)}${" ".repeat(n / 4)}x` }),
    refusal: /no part/,
  },
  {
    name: "Parse characters of an address",
    size: 8000,
    prepare: (engine, n) => () => engine.read({ path: "a:1".repeat(n / 3) }),
    refusal: /./,
  },
  {
    name: "Parse characters of a script",
    size: 2_000_000,
    prepare: (engine, n) => () =>
      engine.edit("edit", { script: `[f#0123456789ABCDEF]\nPUT <1:\n${"+\n".repeat(n / 4)}[${"#0[".repeat(n / 6)}` }),
    refusal: /cannot read/,
  },
  {
    name: "Match characters against a pattern of 40 stars",
    size: 20_000,
    prepare: (_, n) => () => matchesGlob(`${"**a*a".repeat(20)}b`, "a".repeat(n)),
  },
  { name: "Unescape characters", size: 2_000_000, prepare: (_, n) => () => unescapeOnce("\\".repeat(n)) },
];

export const SCALE_CASES: readonly ScaleCase[] = [
  ...AT_THE_TAG_LIMIT.map((one) => ({ size: 100_000, file: rows, ...one })),
  ...PLACE_CASES,
  ...OTHERS,
  ...PAST_A_LIMIT,
  ...PARSERS,
];
