import * as fc from "fast-check";
import { expect, test } from "vitest";
import { locate } from "../../bench/conversations/paths.ts";
import { quotesFor } from "../../bench/conversations/rebuild/quotes.ts";
import { scriptOf } from "../../bench/conversations/rebuild/script.ts";
import { numberedRows, shownByDiff } from "../../bench/conversations/rebuild/shown.ts";
import { diff, linesOf } from "../../bench/offline/diff.ts";
import { recorder, steps } from "./recordings.ts";

const actionsIn = (talk) => [...scriptOf(talk.load()).values()].flat().flatMap(({ actions }) => actions);
const befores = (talk) => actionsIn(talk).map(({ before }) => before);

test.each([
  ["LF", (text) => text],
  ["CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["no final newline", (text) => text.trimEnd()],
])("a file with %s is whole from its first call on, by what later reads show", async (_, saved) => {
  const talk = recorder({ "a.js": saved(steps(1, 90)) });
  await talk.edit("a.js", steps(40, 41), "stop();\n");
  await talk.read("a.js", { limit: 30 });
  await talk.read(talk.path("a.js"), { offset: 31 });
  expect(befores(talk)).toEqual([saved(steps(1, 90)), talk.get("a.js"), talk.get("a.js")]);
});

test("after an outside change, the lines not shown again are those from before it", async () => {
  const talk = recorder({ "a.js": steps(1, 90) });
  await talk.read("a.js");
  talk.put("a.js", steps(1, 44) + steps(1, 3, "added") + steps(45, 90));
  await talk.edit("a.js", "added2 ", "other ");
  expect(befores(talk)[1]).toBe(steps(1, 44) + steps(1, 3, "added") + steps(45, 90));
});

test("an edit of a file never read has all of its oldText, in an early Pi's shape too", async () => {
  const talk = recorder({ "a.js": steps(1, 90) });
  await talk.call("edit", { path: "a.js", oldText: steps(20, 40), newText: `${steps(20, 40)}stop();\n` });
  const [{ before, args }] = actionsIn(talk);
  expect(linesOf(before).slice(19, 40)).toEqual(linesOf(steps(20, 40)));
  expect(args.edits).toHaveLength(1);
});

test("a result with no diff is rebuilt from its call", async () => {
  const talk = recorder({ "a.js": steps(1, 9) });
  await talk.read("a.js");
  await talk.call("edit", { path: "a.js", oldText: "step5", newText: "fifth" }, "Done.");
  await talk.call("write", { path: "a.js", content: "" });
  expect(befores(talk)[2]).toBe(steps(1, 9).replace("step5", "fifth"));
});

test("a read of a file too long to rebuild is not replayed", async () => {
  const talk = recorder();
  await talk.call(
    "read",
    { path: "a.log", limit: 1 },
    "one\n\n[90000000 more lines in file. Use offset=2 to continue.]",
  );
  expect(actionsIn(talk)).toEqual([]);
});

test("context that an early Pi misnumbered is counted from the change", () => {
  expect([...shownByDiff("    ...\n  1 a\n  2 b\n+26 new\n 26 c").lines.keys()]).toEqual([24, 25, 26]);
});

test("bare rows count only where they fill the gap between two numbers", () => {
  const rows = numberedRows("[a#12AB]\n1:a\nb\nc\n4:d\n[5-59 left out]\n60:e\n[the end]");
  expect(Object.fromEntries(rows)).toEqual({ 1: "a", 2: "b", 3: "c", 4: "d", 60: "e" });
});

test("the quotes made for an edit by places are unique, and make its change", () => {
  const text = fc.array(fc.constantFrom("a\n", "b\n", "\n", "}\n"), { maxLength: 15 }).map((lines) => lines.join(""));
  const law = fc.property(text, text, (before, after) => {
    fc.pre(before.trim() !== "");
    const quotes = quotesFor(before, diff(linesOf(before), linesOf(after)));
    let made = before;
    for (const { oldText, newText } of quotes.toReversed()) {
      const at = before.indexOf(oldText);
      expect(before.lastIndexOf(oldText)).toBe(at);
      made = made.slice(0, at) + newText + made.slice(at + oldText.length);
    }
    expect(made).toBe(after);
  });
  fc.assert(law, { seed: 1, numRuns: 500 });
});

test.each([
  ["../../../../../etc/hosts", "/Users/me/app", "/etc/hosts"],
  ["~/app/a.js", "/Users/me/app", "/Users/me/app/a.js"],
  ["@src/a.js", "/srv/app", "/srv/app/src/a.js"],
  ["src\\a.js", "C:\\Users\\me\\app", "/C/Users/me/app/src/a.js"],
])("%s in %s is %s", (path, cwd, location) => {
  expect(locate(path, cwd)).toBe(location);
});
