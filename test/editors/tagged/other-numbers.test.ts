// Numbers that the model got from somewhere else than the tag that it sends.
import { describe, expect, it } from "vitest";
import { sawGrep, sawShell, sawTool } from "../../../core/watch/other-tools.ts";
import { tagIn } from "../../support/project.ts";
import { editing } from "./support.ts";

const steps = (count) => Array.from({ length: count }, (_, index) => `step${index + 1}();\n`).join("");
const fix = (at, more) => ({ at, newText: "fixed();", ...more });

/** A file that was read, and has since gained two lines at the top. */
async function shifted() {
  const place = editing({ "src/a.js": steps(40), "lib/a.js": steps(40) });
  const old = await place.look();
  const fresh = tagIn(await place.send({ before: "1", newText: "top();\ntop2();" }));
  return {
    ...place,
    old,
    fresh,
    saw: (command, output, shell) => sawShell(command, output, place.engine.registry, shell),
  };
}

const POSITIONS = [
  ["make", "src/a.js:23:1: error: unknown name"],
  ["make -C src", "a.js:23: warning"],
  ["tsc", "\x1b[96msrc/a.js\x1b[0m:\x1b[93m23\x1b[0m:5 - error"],
  ["tsc", "src/a.js(23,5): error TS1005"],
  ["pytest", '  File "./src/a.js", line 23, in main'],
  ["cargo build", " --> src/a.js:23:5\n   |\n23 | step21();"],
  ["eslint .", "src/a.js\n  23:5  error  no-undef"],
  ["node src/a.js", "    at main (file:///elsewhere/src/a.js:23:9)"],
  ["sed -n 23,24p src/a.js", "step21();\nstep22();\n"],
];

it.each([
  ...POSITIONS,
  ["head -n 23 src/a.js | tail -1", "step21();"],
  ["awk 'NR==23' src/a.js", ""],
  ["sed -n '21,+4p' src/a.js", ""],
  ["git blame src/a.js | grep step21", "^5d80b0b (A 2020-01-01 10:00:00 +0000 23) step21();"],
  ["bash -n src/a.js 2>&1", "line 23: unexpected token"],
  ["git diff", "+++ b/src/a.js\n23 more"],
])("a number from %s, with %j, is in doubt under an older tag", async (command, output) => {
  const place = await shifted();
  await place.saw(command, output);
  expect(await place.refusal(fix("23"), { tag: place.old })).toMatch(/two places.*23:step23.*23:step21/s);
});

it.each(POSITIONS.filter(([command]) => !/-C|node/.test(command)))(
  "so is one from %s, with %j, that came before the first read",
  async (command, output) => {
    const place = editing({ "src/a.js": steps(40) });
    await sawShell(command, output, place.engine.registry);
    await place.look("1-21");
    const tag = tagIn(await place.send({ before: "1", newText: "a();\nb();\nc();\nd();" }));
    expect(await place.refusal(fix("23"), { tag })).toContain("two places");
  },
);

it("an oldText settles such a number, and puts the call's others in doubt too", async () => {
  const place = await shifted();
  await place.saw("make", "src/a.js:23:1: error");
  await place.send(fix("23", { oldText: "step21();" }), { tag: place.old });
  expect(place.text()).toContain("step20();\nfixed();\nstep22();");
  await place.saw("make", "src/a.js:13:1: error");
  expect(await place.refusal([fix("13", { oldText: "step11" }), fix("14")], { tag: place.old })).toContain('"14"');
});

it.each(POSITIONS)("one from %s, with %j, lands under the newest", async (command, output) => {
  const place = await shifted();
  await place.saw(command, output);
  await place.send(fix("23"), { tag: place.fresh });
  expect(place.text()).toContain("step20();\nfixed();\nstep22();");
});

it.each([
  ["prettier --write src/a.js", "src/a.js 23ms"],
  ["black src/a.js", "reformatted src/a.js\n\n23 files reformatted."],
  ["make", "lib/a.js:23:1: error\n23 | step23();"],
  ["make", "src/a.js:9:23: error\n\n23 errors"],
  ["make", "src/data.js:23: error\nsrc/a.json:23: error"],
  ["ls -l src; sleep 23", "-rw-r--r-- 1 me me 23 Jan 23 a.js"],
])("%s, with %j, raises no doubt", async (command, output) => {
  const place = await shifted();
  await place.saw(command, output);
  await place.send(fix("23"), { tag: place.old });
  expect(place.text()).toContain("step22();\nfixed();\nstep24();");
});

it("takes numbers from any tool, from a cut row of grep, and from PowerShell", async () => {
  for (const see of [
    ({ engine }) => sawTool({ file: "src/a.js", line: 23 }, "a function", engine.registry),
    ({ engine }) => sawGrep(".", "src/a.js:23: step... [truncated]", engine.registry),
    ({ saw }) => saw("Set-Location .\\src; Select-String step21 a.js", "a.js:23:step21();", "powershell"),
  ]) {
    const place = await shifted();
    await see(place);
    expect(await place.refusal(fix("23"), { tag: place.old })).toContain("two places");
  }
});

it("a grep of both ends of a place gives it their numbers, whatever gave those in between", async () => {
  const place = await shifted();
  await place.saw("grep -n 'step[12]0' src/a.js", "12:step10();\n22:step20();\n");
  await place.send({ at: "12-22", newText: "" });
  expect(place.text()).toContain("step9();\nstep21();");
});

it("read, compile and fix raises no doubt, and a compiler makes no line seen", async () => {
  const place = editing({ "a.js": steps(40) });
  await place.look("1-30");
  await sawShell("make", "a.js:23:1: error\n   23 | step23();\na.js:35:1: error", place.engine.registry);
  await place.send(fix("23"));
  expect(await place.refusal({ after: "35", newText: "x();" })).toContain("not seen line 35");
});

describe("a row whose text is another line's", () => {
  async function piped() {
    const place = editing({ f: "head\nalpha\nbeta\ngamma\n" });
    const tag = await place.look();
    await place.shell("tail -n +2 f | grep -n beta");
    return { ...place, tag };
  }

  it.each(["2", "3"])("is refused with both, and then %s lands", async (at) => {
    const place = await piped();
    expect(await place.refusal({ at: "2", newText: "" }, { tag: place.tag })).toMatch(/to line 3.*\n2:alpha\n3:beta$/s);
    await place.send({ at, newText: "" });
    expect(place.words()).toBe(at === "2" ? "head beta gamma" : "head alpha gamma");
  });

  it.each([
    ["a\nb\na\na\n", "sed -n 4p f | cat -n", "line 4"],
    ["a\nb\n\nc\n", "sed -n 3p f | nl -ba", "line 3"],
    ["a\nb\n\nc\n", "tail -n +3 f | grep -n '^$'", "line 3"],
    ["\na\n\na\n\nb\n", "grep . f | grep -n .", "line 2"],
  ])("in %j after %s is in doubt, though it is blank or fits its own number", async (f, command, line) => {
    const place = editing({ f });
    await place.look();
    await place.shell(command);
    expect(await place.refusal({ at: "1", newText: "x" })).toContain(`gave that number to ${line}.`);
  });

  it.each(["cat f | grep -n a", "head -2 f | cat -n", "sed -n 1,2p f | cat -n"])("is not after %s", async (command) => {
    const place = editing({ f: "a\nb\na\n" });
    await place.look();
    await place.shell(command);
    await place.send({ at: "1", newText: "x" });
    expect(place.words()).toBe("x b a");
  });

  it("stays in doubt after a refusal that showed other numbers", async () => {
    const place = await piped();
    const tag = tagIn(await place.send({ oldText: "head", newText: "top\nof\nthe\nhead" }));
    expect(await place.refusal({ at: "2", newText: "" }, { tag: place.tag })).toMatch(/\]\n5:alpha\n6:beta$/);
    expect(await place.refusal({ at: "2", newText: "" }, { tag })).toContain("two places");
  });

  it("stays in doubt when a filter left it open which of several such lines it was", async () => {
    const place = editing({ f: "top\n\nb\nx\n\n\nx\n" });
    await place.shell("grep . f | grep -n '[bx]'");
    await place.send({ at: "top", newText: "" });
    expect(await place.refusal({ at: "3", oldText: "x", newText: "y" })).toContain("another tool gave that number");
  });

  it("stays in doubt when that line has changed", async () => {
    const place = await piped();
    await place.send({ oldText: "beta", newText: "b\nb" });
    expect(await place.refusal({ at: "2", newText: "" }, { tag: place.tag })).toContain("has since changed");
    await place.send({ at: "2", newText: "" });
    expect(place.words()).toBe("head b b gamma");
  });

  it("is settled by an oldText, or by a later read", async () => {
    const place = await piped();
    await place.send({ at: "2", oldText: "lph", newText: "" });
    const other = await piped();
    await other.look();
    await other.send({ at: "2", newText: "" });
    expect([place.words(), other.words()]).toEqual(["head aa beta gamma", "head beta gamma"]);
  });
});

describe("under a tag that never gave it", () => {
  it("a number that an older read gave to a surviving line is in doubt, but not for a splice", async () => {
    const place = await shifted();
    expect(await place.refusal(fix("30"), { tag: place.fresh })).toMatch(/30:step28.*30:step30/s);
    await place.splices("src/a.js", place.fresh, [{ startLine: 20, deleteCount: 1 }]);
    expect(place.text()).not.toContain("step18");
  });

  it("so is one in a command whose pipe printed that line under another number", async () => {
    const place = await shifted();
    await place.saw("tail -n +30 src/a.js | grep -n step28", "1:step28();\n");
    expect(await place.refusal(fix("30"), { tag: place.fresh })).toMatch(/30:step28.*30:step30/s);
  });

  it("so is one that only a later result gave", async () => {
    const place = editing({ "a.js": steps(40) });
    const tag = await place.look("1-3");
    await place.send([
      { before: "1", newText: "top();" },
      { after: "step30();", newText: "x();" },
    ]);
    expect(await place.refusal({ at: "31", oldText: "step", newText: "go" }, { tag })).toContain("two places");
  });

  it("so is one whose line cannot be followed through an outside change", async () => {
    const place = editing({ f: "a\nx\nb\n" });
    await place.look();
    place.outside("c d a x x b e");
    const tag = await place.look("7");
    expect(await place.refusal({ at: "2", newText: "y" }, { tag })).toContain("not where you saw it");
  });

  it("and one whose line was moved", async () => {
    const place = editing({ "a.js": steps(40) });
    await place.look();
    const tag = tagIn(await place.send({ after: "end", move: "10-20" }));
    expect(await place.refusal(fix("15"), { tag })).toContain("not where you saw it");
  });

  it("and one whose line was only indented, in one hunk with other changes", async () => {
    const place = editing({ "a.js": steps(40) });
    await place.look();
    const edits = [
      { oldText: "step9", newText: "ninth" },
      { after: "9", newText: "a\nb\nc" },
      { at: "10-12", indent: 1 },
    ];
    const tag = tagIn(await place.send(edits));
    expect(await place.refusal(fix("11"), { tag })).toContain("not where you saw it");
  });

  it("and one whose line another call of the same message has just replaced", async () => {
    const place = await shifted();
    await place.engine.inOneMessage(async () => {
      await place.send({ at: "30", newText: "a\nb" }, { tag: place.old });
      expect(await place.refusal({ at: "30", indent: 1 }, { tag: place.fresh })).toContain("not where you saw it");
    });
  });

  it("one whose line is gone, or has not moved, is not", async () => {
    const place = editing({ "a.js": steps(40) });
    await place.look();
    const tag = tagIn(await place.send({ at: "20-24", newText: "a\nb\nc\nd\ne\nf" }));
    await place.send([fix("22"), fix("5")], { tag });
    expect(place.text()).toMatch(/step4\(\);\nfixed.*\nb\nfixed\(\);\nd\n/s);
  });
});

it("doubts a number that a refusal gave for a repeated oldText, if it comes under the old tag", async () => {
  const place = await shifted();
  await place.send({ oldText: "step9();", newText: "step21();" });
  expect(await place.refusal({ oldText: "step21();", newText: "x" })).toContain("\n23:step21();");
  expect(await place.refusal(fix("23"), { tag: place.old })).toContain("could mean two places");
});

it("doubts a stale refusal's new number, if it comes under the old tag", async () => {
  const place = await shifted();
  await place.send({ at: "20", newText: "a();\nb();" }, { tag: place.old });
  const stale = await place.refusal(fix("20"), { tag: place.old });
  expect(stale).toContain("\n22:a();");
  expect(await place.refusal(fix("22"), { tag: place.old })).toMatch(/two places.*22:step22.*22:a\(\)/s);
  await place.send(fix("22"), { tag: tagIn(stale) });
  expect(place.text()).toContain("step19();\nfixed();\nb();");
});

it("doubts a number with no tag that the model may have worked out for a line that a read left out", async () => {
  const place = editing({ "a.js": steps(100) });
  place.engine.sent = [await place.engine.read({ path: "a.js" })];
  await place.send({ before: "step1();", newText: "top();" });
  expect((await place.engine.read({ path: "a.js" })).text).toContain("as you saw them");
  await place.send({ at: "top();", newText: "" });
  await place.send({ after: "end", newText: "last();" });
  expect(await place.refusal(fix("50"))).toMatch(/two places.*50:step50.*50:step49/s);
});
