import { createEditToolDefinition } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { chart } from "../../bench/offline/chart.ts";
import { compare } from "../../bench/offline/compare.ts";
import editing from "../../bench/offline/edit-advice.ts";
import { checkGuidelines } from "../../bench/offline/guidelines.ts";
import others from "../../bench/offline/other-advice.ts";
import { placeCall } from "../../bench/offline/place-call.ts";
import reading from "../../bench/offline/read-advice.ts";
import { REFACTORS } from "../../bench/offline/refactors.ts";
import { report } from "../../bench/offline/report.ts";
import { timeEdits } from "../../bench/offline/speed.ts";
import { smallestCall, wholeLineCall } from "../../bench/offline/stock-call.ts";
import { tokensOf } from "../../bench/offline/tokens.ts";
import { symbolsHolding, WAYS } from "../../bench/offline/ways.ts";
import { costOf } from "../../bench/offline/worker.ts";
import { folder } from "../support/project.ts";

test("Pi's call holds only the changed words, and as few more as make them unique", () => {
  const before = "const width = measure(box);\nconst height = measure(box);\n";
  const editsFor = (call, after) => call({ path: "a", before, after }).args.edits;
  expect(editsFor(smallestCall, before.replace("width", "span"))).toEqual([{ oldText: "width", newText: "span" }]);
  expect(editsFor(smallestCall, before.replace("measure", "size"))).toEqual([
    { oldText: "width = measure", newText: "width = size" },
  ]);
  expect(editsFor(wholeLineCall, before.replace("width", "span"))).toEqual([
    { oldText: "const width = measure(box);\n", newText: "const span = measure(box);\n" },
  ]);
});

test("Pi's own edit takes those calls, whatever repeats or looks alike", async () => {
  const { cwd, put, get } = folder();
  const tool = createEditToolDefinition(cwd);
  const piece = fc.constantFrom("a", "ab", " ", "\n", "\n", "'", "’", "-", "—", "😀", "ﬁ", "fi");
  const text = fc.array(piece, { minLength: 1, maxLength: 25 }).map((pieces) => `x${pieces.join("")}`);
  await fc.assert(
    fc.asyncProperty(text, text, fc.constantFrom(smallestCall, wholeLineCall), async (before, after, call) => {
      fc.pre(before !== after);
      put("a", before);
      await tool.execute("id", call({ path: "a", before, after }).args);
      expect(get("a")).toBe(after);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.each([
  ["a method", 25, "20-30"],
  ["a short class, between its methods", 15, "10-60"],
  ["a long class, between its methods", 300, "120-400"],
  ["no declaration", 1000, "980-1020"],
])("for a line in %s, the outline leads to the lines around it", (_, line, range) => {
  const outline = "[a.js: outline]\n10-60 class A\n 20-30 a()\n100-900 class B\n 110-120 b()\n 400-410 c()";
  expect(symbolsHolding([[line, line]], outline)[0].join("-")).toBe(range);
});

const body = (n) =>
  Array.from({ length: 10 }, (_, at) => `  open(${n}, "valve ${at}, which feeds this pump");\n`).join("");
const pumps = (...numbers) => numbers.map((n) => `function pump${n}() {\n${body(n)}}\n`).join("\n");

test("our call names lines where that is shorter, and only lines that were seen", () => {
  const before = pumps(1, 2);
  const argsFor = (after, sight = { seen: [[1, 25]] }) => placeCall({ path: "a", before, after }, sight).args;
  expect(argsFor(before.replace("pump2", "drain")).edits).toEqual([{ oldText: "pump2", newText: "drain" }]);
  const emptied = before.replace(body(2), "");
  expect(argsFor(emptied).edits).toEqual([{ at: "15-24", newText: "" }]);
  expect(argsFor(emptied, { seen: [[1, 23]] }).edits).toEqual([{ oldText: expect.any(String), newText: "" }]);
  const moved = { seen: [[10, 25]], tag: "ABCD", shift: 4 };
  expect(argsFor(emptied, moved)).toEqual({ path: "a", tag: "ABCD", edits: [{ at: "11-20", newText: "" }] });
});

test("both arms make a change in every way, and are billed for each page and round", async () => {
  const before = pumps(...Array(120).keys());
  const after = before.replace("open(3,", "prime();\n  shut(3,").replace(body(110), "");
  const page = { path: "page.html", before: "<p>One</p>\n", after: "<p>Two</p>\n" };
  const comparison = await compare([[{ path: "it's.js", before, after }], [page]], { ways: Object.keys(WAYS) });
  const { tasks, failures, prompt } = comparison;
  const tasksOn = (path) => tasks.filter(({ changes }) => changes[0].path === path);
  const [grep, window, outline, whole, rounds] = tasksOn("it's.js");
  expect(failures).toEqual([]);
  expect(tasksOn("it's.js").map(({ way }) => way)).toEqual(Object.values(WAYS));
  expect(tasksOn("page.html")).toHaveLength(3);

  expect(before.length).toBeGreaterThan(50 << 10);
  expect(whole.pi.read / tokensOf(before)).toBeCloseTo(1, 1);
  expect(whole.splice.read).toBeGreaterThan(whole.pi.read);
  expect([grep.splice.read, grep.splice.editCall]).toEqual([grep.pi.read, whole.splice.editCall]);
  expect(window.pi.read).toBeLessThan(whole.pi.read / 4);
  expect(outline.pi.read).toBe(whole.pi.read);
  expect(outline.splice.read).toBeLessThan(whole.pi.read / 4);
  expect(rounds.pi.result).toBe(2 * whole.pi.result);
  expect(rounds.splice.editCall).toBeLessThan(rounds.pi.editCall / 2);
  expect(costOf(whole.pi)).toBe(prompt.pi.total + whole.pi.read + whole.pi.result + 5 * whole.pi.call);

  const ratio = `${(costOf(outline.splice) / costOf(outline.pi)).toFixed(2)}x`;
  expect(report(comparison)).toMatch(new RegExp(`outline, then symbols +\\| ${ratio} +\\| 0.70x +\\| met`));
  expect(report(comparison)).not.toContain("NaN");
  expect(chart(tasks)).toContain(`${costOf(outline.splice).toLocaleString("en")} (${ratio})`);
});

test("each refactor is found in its commit, and made without retyping", async () => {
  const wrapped = `  try {\n${body(1).replace(/^ /gm, "   ")}  } finally {}\n`;
  const renamed = (path, n) => ({ path, before: pumps(n), after: pumps(n).replaceAll("open", "release") });
  const commit = [
    { path: "wrap.js", before: pumps(1), after: pumps(1).replace(body(1), wrapped) },
    { path: "move.js", before: body(2) + body(3) + body(4), after: body(3) + body(4) + body(2) },
    { path: "delete.js", before: pumps(5, 6), after: pumps(5) },
    renamed("a.js", 7),
    renamed("b.js", 8),
  ];
  const extraction = [
    { path: "old.js", before: body(9) + body(10), after: body(9) },
    { path: "new.js", before: "", after: body(10).replace(/^ +/gm, "") },
  ];
  const { tasks, failures } = await compare([commit], { ways: Object.keys(REFACTORS), earlier: [extraction] });
  expect(failures).toEqual([]);
  const found = tasks.map(({ changes }) => changes.map(({ path }) => path).join());
  expect(found).toEqual(["wrap.js", "move.js", "delete.js", "old.js", "old.js,new.js", "a.js,b.js"]);
  for (const { pi, splice } of tasks) expect(splice.editCall).toBeLessThan(pi.editCall / 3);
  expect(tasks.map(({ splice }) => splice.read === 0)).toEqual(found.map((paths) => paths === "delete.js"));
});

test("the stopwatch runs inside the turns that it is part of", async () => {
  const timings = await timeEdits({ path: "a.txt", lineCount: 100, rounds: 3, line: (n, word) => `line ${n} ${word}` });
  for (const { toolMs, turnMs } of Object.values(timings)) expect([toolMs > 0, toolMs < turnMs]).toEqual([true, true]);
  expect([timings.pi.fsyncMs, timings.splice.fsyncMs > 0]).toEqual([0, true]);
});

test("all advice works when it is followed, and advice that does not is reported", async () => {
  const misleading = { ...editing[0], advice: "misleading", followed: editing[0].naive };
  const idle = { ...editing[0], advice: "idle", naive: editing[0].followed };
  const findings = await checkGuidelines([idle, misleading, ...reading, ...editing, ...others]);
  expect(findings[0].verdict).toBe("changes nothing");
  expect(findings.filter(({ verdict }) => verdict === "fails").map(({ advice }) => advice)).toEqual(["misleading"]);
  const unstated = findings.slice(2, -others.length).filter(({ promptTokens }) => promptTokens === 0);
  expect(unstated.map(({ advice }) => advice)).toEqual(["Leave out read's numbers", "Batch edits in one call"]);
});
