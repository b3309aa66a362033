import { describe, expect, it } from "vitest";
import { line, syntax, tagged, target } from "../../../plugins.config.ts";
import { testEditor, testGuard } from "../../../testing.ts";
import { refusalOf, tagIn } from "../../support/project.ts";

const neverAfterAbort =
  (hook) =>
  async (...args) => {
    await Promise.resolve();
    return args.at(-1).signal.aborted ? new Promise(() => {}) : hook(...args);
  };

// Concurrent, so that the waits for a plugin that ignores an abort overlap.
describe.concurrent("testEditor", () => {
  const planning = (linesOf) => (_args, files) =>
    files.map((file) => {
      const { document } = file;
      const newLines = linesOf(document).sort();
      return { file, change: document.splice([{ startLine: 1, deleteCount: document.lineCount, newLines }]) };
    });
  const linesOf = (document) => Array.from({ length: document.lineCount }, (_, index) => document.line(index + 1));
  const sort = {
    name: "sort",
    api: 1,
    summary: "sorts lines",
    bounds: { fileBytes: 999, files: 1, changes: 1, argumentBytes: 999, plannedBytes: 999 },
    tool: {
      name: "sort",
      description: "Sort.",
      parameters: { type: "object", properties: { path: { type: "string" } } },
    },
    paths: ({ path }) => [path],
    plan: planning(linesOf),
  };
  const sample = { files: { "in/a": "b\nc\na\n" }, args: { path: "in/a" }, after: { "in/a": "a\nb\nc\n" } };

  it("passes a sound editor, and returns what the model would see", async () => {
    const sorted = { files: { a: "a\nb\n" }, args: { path: "a" }, refusal: "Nothing written" };
    const saved = { files: { a: "\uFEFFb\r\na" }, args: { path: "a" }, after: { a: "\uFEFFa\r\nb" } };
    const [text] = await testEditor(sort, [{ ...sample, shows: "1:a" }, sorted, saved]);
    expect(text).toMatch(/^\[in\/a#\w{16}\]\n/);
  });

  it.each([
    ["one\ntwo\n", "one\nx\ny\n"],
    ["one\ntwo\n\n", "one\nx\ny\n\n"],
    ["one\ntwo", "one\nx\ny"],
  ])("passes the built-in editors on %j", async (before, after) => {
    const run = (editor, args) => testEditor(editor, [{ files: { a: before, b: "b\n" }, args, after: { a: after } }]);
    const edits = [{ startLine: 2, deleteCount: 1, newLines: ["x", "y"] }];
    await run(tagged(), (reads) => ({ files: [{ path: "a", tag: tagIn(reads.a), edits }] }));
    await run(line(), { path: "a", edits: [{ start: 2, expectedStartLine: "two", lines: ["x", "y"] }] });
    await run(target(), { path: "a", ops: [{ type: "replace", target: "two", replacement: "x\ny" }] });
  });

  it.each([
    [{ paths: undefined }, {}, /^plugin sort: paths/],
    [{}, { after: undefined }, /^in\/a: in\/a holds "a\\nb\\nc\\n", not "b\\nc\\na\\n"/],
    [{}, { shows: "nowhere" }, /the result lacks nowhere/],
    [{}, { refusal: "no" }, /it was not refused/],
    [{}, { afetr: {} }, /unknown key "afetr"/],
    [{}, { files: { "../a": "" } }, /stays in its folder/],
    [{ plan: planning((document) => String(document).trim().split("\n")) }, {}, /^in\/a, CRLF: /],
    [{ plan: planning((document) => String(document).split(/\r?\n/, 3)) }, {}, /^in\/a, BOM: /],
    [{ plan: planning(({ text }) => text.split("\n").slice(0, -1)) }, {}, /^in\/a, no final newline: /],
    [{ plan: planning(({ text }) => text.match(/.+/g)) }, {}, /^in\/a, empty: .*Cannot read/],
    [{ plan: neverAfterAbort(sort.plan) }, {}, /^in\/a, aborted: it went on working/],
  ])("finds fault %#", async (flaw, change, fault) => {
    expect(await refusalOf(testEditor({ ...sort, ...flaw }, [{ ...sample, ...change }]))).toMatch(fault);
  });

  it("refuses a sample that lacks a key", async () => {
    expect(await refusalOf(testEditor(sort, [{ files: {} }]))).toBe('a sample lacks "args"');
  });
});

describe.concurrent("testGuard", () => {
  const vetoing = (test) => (write) => (test(write) ? { veto: "it is frozen." } : undefined);
  const frozen = {
    name: "frozen",
    api: 1,
    summary: "keeps frozen files",
    bounds: { timeoutMs: 60_000 },
    check: vetoing(({ change }) => change.before.text.startsWith("frozen\n")),
  };
  const vetoed = { name: "in/a.txt", before: "frozen\na\n", after: "frozen\nb\n", veto: "is frozen" };
  const passed = { name: "b.txt", before: "a\n", after: "b\n" };

  it("passes a sound guard, even one that vetoes an undo", async () => {
    const texts = await testGuard(frozen, [vetoed, passed, { ...passed, after: "frozen\n" }]);
    expect(texts[0]).toBe("Nothing written. in/a.txt: frozen: it is frozen.");
  });

  it("passes the built-in one", async () => {
    const sample = { name: "a.json", before: "[\n1\n]\n", after: "[\n2\n]\n" };
    const bounds = { timeoutMs: 60_000 };
    await testGuard(syntax({ bounds }), [sample, { ...sample, after: "[\n1\n", note: "syntax error" }]);
  });

  it.each([
    [() => undefined, vetoed, /^in\/a.txt: it gave nothing, not a veto/],
    [() => ({ note: "hm." }), passed, /^b.txt: it gave a note, not nothing/],
    [() => ({ veto: "no." }), vetoed, /the result lacks is frozen/],
    [vetoing(({ change }) => String(change.before).includes("frozen\n")), vetoed, /^in\/a.txt, CRLF: it gave nothing/],
    [vetoing(({ change }) => String(change.before).startsWith("frozen")), vetoed, /^in\/a.txt, BOM: /],
    [vetoing(({ change }) => change.before.text.includes("a\n")), vetoed, /^in\/a.txt, no final newline: /],
    [vetoing(({ file }) => file.path.endsWith(".txt")), vetoed, /^in\/a.txt, through a link: .*realPath/],
    [vetoing(({ change }) => /b/.exec(change.after.text).index), passed, /^b.txt, undone: .*Cannot read/],
    [neverAfterAbort(frozen.check), passed, /^b.txt, aborted: it went on working/],
  ])("finds fault %#", async (check, sample, fault) => {
    expect(await refusalOf(testGuard({ ...frozen, check }, [sample]))).toMatch(fault);
  });
});
