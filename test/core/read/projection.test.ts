import { appendFileSync, existsSync, statSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { project, readCallsIn, refusalOf } from "../../support/project.ts";

const BOUNDS = { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs: 20_000 };

function projector(run, { bounds, ...rest } = {}) {
  const match = { extensions: [".x"] };
  return { name: "x", api: 1, summary: "a test", match, bounds: { ...BOUNDS, ...bounds }, project: run, ...rest };
}

const shout = async (input) => ({ text: (await input.text()).toUpperCase() });
const using = (files, ...plugins) => project(files, { plugins });

describe("a projection", () => {
  it("is read-only, has no tag and authorizes no edit", async () => {
    const place = using({ "a.X": "a\n" }, projector(shout));
    expect(await place.read("a.X")).toBe("[a.X: x, read-only]\nA");
    const edit = place.splices("a.X", "87428FC522803D31", [{ startLine: 1, deleteCount: 1 }]);
    const [call] = readCallsIn(await refusalOf(edit));
    expect(await place.read(call)).toBe("[a.X#87428FC522803D31]\n1:a");
  });

  it("takes line selections, and turns offset and limit into one", async () => {
    const place = using({ "a.x": "a\nb\nc\n" }, projector(shout));
    const [call] = readCallsIn(await refusalOf(place.read("a.x", { offset: 2, limit: 1 })));
    expect(await place.read(call)).toBe("[a.x: x, read-only]\nB\n[2 of 3 lines]");
  });

  it("continues in the source of an editable format that was read by offset", async () => {
    const place = using({ "a.x": "a\n".repeat(2_001) }, projector(shout, { editable: true }));
    for (const args of [{ offset: 1 }, { limit: 2_000 }]) {
      const [rest] = readCallsIn(await place.read("a.x", args));
      expect(await place.read(rest)).toMatch(/^\[a\.x#\w+\]\n2001:a$/);
    }
  });

  it("of an editable format leaves every line selection to the source", async () => {
    const place = using({ "a.x": "a\nb\nc\n" }, projector(shout, { editable: true }));
    for (const args of [
      { path: "a.x:2" },
      { ranges: "2" },
      { selector: "2-2" },
      { selector: "-2" },
      { path: "a.x:2:1" },
    ])
      expect(await place.read({ path: "a.x", ...args })).toMatch(/^\[a\.x#\w+\]\n(1:a\n)?2:b/);
    await place.read("a.x", { find: "b" });
    expect(await place.read("a.x", { find: "b", ranges: "2-3" })).toMatch(/^\[a\.x#\w+\]\n1:a\n2:b/);
  });

  it.each([
    ["text", { text: `${"a\n".repeat(2_000)}last\n` }],
    ["inner bytes", { inner: { name: "a.txt", bytes: Buffer.from(`${"a\n".repeat(2_000)}last\n`) } }],
  ])("of a local text file, as %s, has no numbers and is paged by name", async (_, projection) => {
    const parts = { pattern: /^/, forms: "any" };
    const place = using(
      { "a.x": "x\n" },
      projector(({ part }) => (part ? { text: part } : projection), { editable: true, parts }),
    );
    const [rest] = readCallsIn(await place.read("a.x"));
    expect(rest).toEqual({ path: "a.x", selector: "view", ranges: "2001-" });
    expect(await place.read(rest)).toMatch(/read-only\]\nlast$/);
    expect(await place.read("a.x:view:2001")).toMatch(/read-only\]\nlast$/);
    expect(await place.read("a.x", { find: "last" })).toMatch(/\n\[selector view, ranges 2000-2001\]\na\nlast\n/);
  });

  it("leaves the name view to a declaration in a file that has no view", async () => {
    expect(await project({ "a.py": "x = 1\ndef view(): pass\n" }).read("a.py:view")).toMatch(/\]\n2:def view/);
  });

  it("leads on from a line past the end of a view that has a next part", async () => {
    const run = ({ part }) => (part ? { text: "b" } : { text: "a", next: { what: "the rest", part: "rest" } });
    const place = using({ "a.x": "a" }, projector(run, { parts: { pattern: /^rest$/, forms: "rest" } }));
    const refusal = await refusalOf(place.read("a.x:2-"));
    expect(refusal).toContain("this view has 1 line");
    expect(await place.read(readCallsIn(refusal)[0])).toBe("[a.x: x, read-only]\nb");
  });

  it.each(["v1.0/a.x/b/c", "v1.0/a.x!/b/c"])("says how to ask for the part in %s", async (path) => {
    const plugin = projector(({ part }) => ({ text: part }), { parts: { pattern: /^/, forms: "any" } });
    const place = using({ "v1.0/a.x": "a" }, plugin);
    expect(await place.read(readCallsIn(await refusalOf(place.read(path)))[0])).toMatch(/\nb\/c$/);
    expect(await refusalOf(place.read("v1.0/b.x"))).toBe("v1.0/b.x: no such file");
  });

  it("says what it left out, in the text and in details", async () => {
    const omissions = [{ what: "the notes", part: "notes" }];
    const run = ({ part }) => (part ? { text: "a note" } : { text: "x\n".repeat(2_001), omissions });
    const place = using({ "a.x": "a" }, projector(run, { parts: { pattern: /^notes$/, forms: "notes" } }));
    const { text, details } = await place.engine.read({ path: "a.x" });
    expect(details).toEqual({
      version: 1,
      kind: "x",
      lines: { total: 2_001, shown: 2_000 },
      bytes: { total: 4_002, shown: 4_000 },
      truncated: true,
      omissions,
    });
    const [notes, rest] = readCallsIn(text);
    expect(await place.read(notes)).toContain("a note");
    expect((await place.engine.read(rest)).details.lines.shown).toBe(1);
    expect(await refusalOf(place.read("a.x:other"))).toContain("The selector takes notes, or lines");
  });
});

describe("matching", () => {
  it("goes by list order, and past a plugin that declines", async () => {
    const declining = projector(() => undefined, { name: "declining" });
    const last = projector(() => ({ text: "last" }), { name: "last" });
    expect(await using({ "a.x": "a" }, declining, projector(shout), last).read("a.x")).toContain("\nA");
    expect(await using({ "a.x": "a\n" }, declining).read("a.x")).toContain("\n1:a");
  });

  it("believes magic bytes over the name", async () => {
    const plugin = projector(shout, { match: { extensions: [".x"], magic: ["magic"] } });
    const place = using({ nameless: "magic!", "text.x": "plain\n" }, plugin);
    expect(await place.read("nameless")).toContain("\nMAGIC!");
    expect(await place.read("text.x")).toContain("\n1:plain");
  });

  it("names a plugin that throws, and keeps it from other files", async () => {
    const place = using(
      { "a.x": "a", "a.txt": "a\n" },
      projector(() => JSON.parse("{")),
    );
    expect(await refusalOf(place.read("a.x"))).toMatch(/^a\.x: x: .*JSON/);
    expect(await place.read("a.txt")).toContain("\n1:a");
  });
});

describe("core holds a plugin to what it declared", () => {
  const refusal = (run, rest) => refusalOf(using({ "a.x": "12345" }, projector(run, rest)).read("a.x"));

  it.each([
    ["input", shout, { bounds: { inputBytes: 4 } }, "5 bytes is over the limit of 4 bytes (inputBytes)"],
    ["time", () => new Promise(() => {}), { bounds: { timeoutMs: 100 } }, "0.1 s limit (timeoutMs)"],
    ["checks", shout, { checks: { odd: ({ size }) => (size % 2 ? "an odd size." : undefined) } }, "an odd size."],
    ["programs", (_, { run }) => run("true", []), {}, "true is not declared in needs.programs"],
    ["network", (_, { fetch }) => fetch("not a URL"), {}, "not declared in needs.network"],
    ["answer", () => "text", {}, "must return { text }"],
  ])("%s", async (_, run, rest, reason) => {
    expect(await refusal(run, rest)).toContain(reason);
  });

  it("output", async () => {
    const place = using({ "a.x": "one\ntwo\nthree\n" }, projector(shout, { bounds: { outputBytes: 10 } }));
    expect(await place.read("a.x")).toBe("[a.x: x, read-only]\nONE\nTWO\n[Left out: text past 10 bytes (outputBytes)]");
  });

  it("an input that stays as it was", async () => {
    const run = async (input) => {
      appendFileSync(input.localPath, "more");
      return shout(input);
    };
    expect(await refusal(run)).toContain("the file changed while it was read");
  });

  it("nesting, and one budget for all that is unpacked", async () => {
    const unwrap = projector(async (input) => ({
      inner: { name: input.name.slice(0, -2), bytes: await input.bytes() },
    }));
    const files = { "a.x.x.x.x": "12345\n", "a.x.x.x.x.x": "12345\n" };
    expect(await using(files, unwrap).read("a.x.x.x.x")).toBe("[a.x.x.x.x: text, read-only]\n12345");
    expect(await refusalOf(using(files, unwrap).read("a.x.x.x.x.x"))).toContain("nest over 4 deep");
    const tight = project(files, { plugins: [unwrap], bounds: { unpackedBytes: 20 } });
    expect(await refusalOf(tight.read("a.x.x.x.x"))).toContain("(unpackedBytes)");
  });
});

describe("a declared program", () => {
  const running = (program, argsOf, bounds) =>
    projector(
      async (input, { run }) => ({ text: `${Buffer.from((await run(program, await argsOf(input))).stdout)}` }),
      { needs: { programs: [program] }, bounds },
    );

  it("gets a private copy, which is then removed", async () => {
    let [copy, mode] = [];
    const argsOf = async (input) => {
      copy = await input.file();
      mode = statSync(copy).mode & 0o777;
      return [copy];
    };
    const place = using({ "a.x": "content" }, running("cat", argsOf));
    expect(await place.read("a.x")).toContain("\ncontent");
    expect([copy.startsWith(place.cwd), mode, existsSync(copy)]).toEqual([false, 0o600, false]);
  });

  it("gets no shell", async () => {
    expect(
      await using(
        { "a.x": "a" },
        running("echo", () => ["$HOME; *"]),
      ).read("a.x"),
    ).toContain("\n$HOME; *");
  });

  it.each([
    ["yes", "yes printed over 1 MiB"],
    ["no-such-program", "no-such-program is not installed"],
  ])("%s ends in a plain message", async (program, message) => {
    expect(
      await refusalOf(
        using(
          { "a.x": "a" },
          running(program, () => []),
        ).read("a.x"),
      ),
    ).toContain(message);
  });
});
