import { writeFileSync } from "node:fs";
import type { Standalone } from "../../core/testing/standalone.ts";
import { sawShell } from "../../core/watch/other-tools.ts";
import { readAll, row, rows, type ScaleCase, spread, type Timed, times } from "./scale-case.ts";

const edit =
  (engine: Standalone, edits: object[], tag?: string): Timed =>
  () =>
    engine.edit("edit", { path: "f", tag, edits });

const grep = (engine: Standalone, lines: readonly number[]): Promise<void> =>
  sawShell("grep -n v f", lines.map((line) => `${line}:${row(line)}\n`).join(""), engine.registry);

/** One edit on every hundredth line of a file that was read whole. */
function spreadOut(name: string, make: (line: number) => object): ScaleCase {
  return {
    name: `Places, ${name}`,
    size: 100_000,
    file: rows,
    prepare: async (engine, n) => edit(engine, spread(n, make), await readAll(engine, n)),
  };
}

/** `turns` times, a grep of one line and then an edit, with no tag. */
async function converse(engine: Standalone, turns: number): Promise<void> {
  for (let turn = 1; turn <= turns; turn++) {
    await grep(engine, [1 + turn]);
    const edits = [1, 1 + turn].map((line) => ({ at: `${line}`, newText: `new ${turn}` }));
    await edit(engine, edits)();
  }
}

export const PLACE_CASES: readonly ScaleCase[] = [
  spreadOut("1% of lines by number", (line) => ({ at: `${line}`, newText: "new\nlines" })),
  spreadOut("1% of lines indented", (line) => ({ at: `${line}+20`, indent: 1 })),
  spreadOut("1% of lines copied", (line) => ({ after: `${line}`, copy: `${line - 30}+5` })),
  spreadOut("1% of lines by number or by text", (line) =>
    line % 200 === 50 ? { before: `${line}`, newText: "new" } : { at: `${line}`, oldText: "compute", newText: "f" },
  ),
  {
    name: "Places, 1% of lines under the tag from before as many indents",
    size: 100_000,
    file: rows,
    async prepare(engine, n) {
      const tag = await readAll(engine, n);
      await edit(
        engine,
        spread(n, (line) => ({ at: `${line}+20`, indent: 1 })),
        tag,
      )();
      return edit(
        engine,
        spread(n, (line) => ({ after: `${line}`, newText: "new" })),
        tag,
      );
    },
  },
  {
    name: "Places, 1% of lines from grep, with no tag, after an outside change",
    size: 100_000,
    file: (n) => rows(n - 1),
    async prepare(engine, n, put) {
      await grep(engine, spread(n, Number));
      put(["header\n", ...rows(n - 1)].join(""));
      return edit(
        engine,
        spread(n, (line) => ({ at: `${line}`, oldText: `v${line}`, newText: "w" })),
      );
    },
  },
  {
    name: "Places, matches of all, ten a line",
    size: 10_000,
    file: (n) => times(n / 10, (at) => `${"old, ".repeat(10)}\n${`${row(at)}\n`.repeat(99)}`),
    prepare: (engine) => edit(engine, [{ oldText: "old", newText: "new", all: true }]),
  },
  {
    name: "Places, files of 1,000 lines in one rename",
    size: 200,
    prepare(engine, n) {
      const paths = times(n, (at) => `f${at}`);
      for (const path of paths) writeFileSync(path, [...rows(1000)].join(""));
      return edit(engine, [{ paths, oldText: "v500", newText: "w", all: true }]);
    },
  },
  {
    name: "Places, turns of a grep and an edit with no tag",
    size: 2_000,
    file: () => rows(2_001),
    prepare: (engine, n) => () => grep(engine, [1]).then(() => converse(engine, n)),
  },
  {
    name: "Past a limit: places",
    size: 20_000,
    file: () => rows(100),
    prepare: (engine, n) =>
      edit(
        engine,
        times(n, (line) => ({ after: `${line}`, newText: "new" })),
      ),
    refusal: /Split the call/,
  },
];
