import { createEditToolDefinition } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { chart } from "../../bench/offline/chart.ts";
import { compare } from "../../bench/offline/compare.ts";
import editing from "../../bench/offline/edit-advice.ts";
import { checkGuidelines } from "../../bench/offline/guidelines.ts";
import reading from "../../bench/offline/read-advice.ts";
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

test("every arm makes a change in all four ways, and is billed for each page and round", async () => {
  const body = (n) =>
    Array.from({ length: 10 }, (_, at) => `  open(${n}, "valve ${at}, which feeds this pump");\n`).join("");
  const before = Array.from({ length: 120 }, (_, n) => `function pump${n}() {\n${body(n)}}\n`).join("");
  const after = before.replace("open(3,", "shut(3,").replace("pump110", "drain");
  const comparison = await compare([
    { path: "it's.js", before, after },
    { path: "page.html", before: "<p>One</p>\n", after: "<p>Two</p>\n" },
  ]);
  const { tasks, failures, prompt } = comparison;
  const [whole, window, outline, rounds] = tasks;
  expect(tasks.slice(0, 4).map(({ way }) => way)).toEqual(Object.values(WAYS));
  expect(failures).toEqual([]);
  expect(tasks.slice(4).map(({ change }) => change.path)).toEqual(["page.html", "page.html"]);

  expect(before.length).toBeGreaterThan(50 << 10);
  expect(whole.pi.read / tokensOf(before)).toBeCloseTo(1, 1);
  expect(whole.sparse.read).toBeGreaterThan(whole.pi.read);
  expect(whole.splice.read).toBeGreaterThan(whole.sparse.read);
  expect(window.pi.read).toBeLessThan(whole.pi.read / 4);
  expect(outline.pi.read).toBe(whole.pi.read);
  expect(outline.splice.read).toBeLessThan(whole.pi.read / 4);
  expect(rounds.pi.result).toBe(2 * whole.pi.result);
  expect(costOf(whole.pi)).toBe(prompt.pi.total + whole.pi.read + whole.pi.result + 5 * whole.pi.call);

  const ratio = `${(costOf(outline.splice) / costOf(outline.pi)).toFixed(2)}x`;
  expect(report(comparison)).toMatch(new RegExp(`outline then symbols +\\| 0.70x +\\| ${ratio} +\\| met`));
  expect(report(comparison)).not.toContain("NaN");
  expect(chart(tasks)).toContain(`${costOf(outline.splice).toLocaleString("en")} (${ratio})`);
});

test("the stopwatch runs inside the turns that it is part of", async () => {
  const timings = await timeEdits({ path: "a.txt", lineCount: 100, rounds: 3, line: (n, word) => `line ${n} ${word}` });
  for (const { toolMs, turnMs } of Object.values(timings)) expect([toolMs > 0, toolMs < turnMs]).toEqual([true, true]);
  expect([timings.pi.fsyncMs, timings.splice.fsyncMs > 0]).toEqual([0, true]);
});

test("all advice works when it is followed, and advice that does not is reported", async () => {
  const misleading = { ...editing[0], advice: "misleading", followed: editing[0].naive };
  const idle = { ...editing[0], advice: "idle", naive: editing[0].followed };
  const findings = await checkGuidelines([idle, misleading, ...reading, ...editing]);
  expect(findings[0].verdict).toBe("changes nothing");
  expect(findings.filter(({ verdict }) => verdict === "fails").map(({ advice }) => advice)).toEqual(["misleading"]);
});
