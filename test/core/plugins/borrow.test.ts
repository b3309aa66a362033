import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { archive } from "../../../plugins.config.ts";
import { folder, project, refusalOf } from "../../support/project.ts";
import { zipOf } from "../../support/writers/zip-writer.ts";

const BOUNDS = { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs: 20_000 };
const MODULES = {
  "note.mjs": `import { text } from "node:stream/consumers";
    export default async function (input) {
      const members = await (await input.borrow("archive"))(input);
      return (await input.borrow("html"))(await text(members.get("page.html")()));
    }`,
  "lend.mjs": "export default (word, { bounds, options }) => [word, options.mark, bounds.most > 1e300].join();",
};
const FILES = { "a.note": zipOf([{ name: "./page.html", data: "<p>A <b>big</b> 10<sup>3</sup>" }]) };

const plugin = (name, more) => ({
  name,
  api: 1,
  summary: name,
  match: { extensions: [`.${name}`] },
  bounds: BOUNDS,
  project: () => undefined,
  ...more,
});
const urlOf = (name) => pathToFileURL(folder(MODULES).path(name));
const note = () => plugin("note", { project: (_, { isolate }) => isolate(urlOf("note.mjs")) });

it("an isolated module borrows the zip reader and the HTML writer, even when they take no reads", async () => {
  const { read } = project(FILES, { plugins: [note()], disable: ["html", "archive"] });
  expect(await read("a.note")).toBe("[a.note: note, read-only]\nA **big** 10^3");
});

it("a lent function keeps to its lender's bounds", async () => {
  const { read } = project(FILES, { plugins: [note(), archive({ bounds: { expandedBytes: 10 } })] });
  expect(await refusalOf(read("a.note"))).toContain("(expandedBytes)");
});

it("any projector can lend, and one that does not is named", async () => {
  const lender = plugin("lender", {
    lends: urlOf("lend.mjs"),
    bounds: { ...BOUNDS, most: Infinity },
    options: { mark: "!" },
  });
  const ask = plugin("ask", { project: async (input) => ({ text: (await input.borrow(await input.text()))("hi") }) });
  const { read } = project({ "a.ask": "lender", "b.ask": "pdf" }, { plugins: [lender, ask] });
  expect(await read("a.ask")).toContain("hi,!,true");
  expect(await refusalOf(read("b.ask"))).toContain("no plugin named pdf lends");
});

it("a phrase matches across the marks of a section that is Markdown", async () => {
  const scan = () => [{ text: "a **big** dog", markdown: true }, { text: "a **big** dog" }];
  const { read } = project({ "a.note": "x" }, { plugins: [plugin("note", { scan })] });
  expect(await read("a.note", { find: "a big dog" })).toMatch(/\b1 hit\b/);
});
