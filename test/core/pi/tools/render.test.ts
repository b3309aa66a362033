import { stripVTControlCharacters } from "node:util";
import { createReadToolDefinition, highlightCode, initTheme } from "@earendil-works/pi-coding-agent";
import { expect, it } from "vitest";
import { editRenderers, readRenderers } from "../../../../core/pi/tools/render.ts";
import { tagged } from "../../../../plugins.config.ts";
import { firstLineEdits } from "../../../support/pi.ts";
import { project } from "../../../support/project.ts";

initTheme("dark");
const theme = { fg: (_, text) => text, bold: (text) => text };
const edit = editRenderers(tagged());
const read = readRenderers(createReadToolDefinition("/"));
const context = { cwd: "/", args: { path: "a.ts" } };
const drawn = (component) =>
  component
    .render(200)
    .map((row) => row.trimEnd())
    .join("\n")
    .trim();
const resultOf = (renderers, { text, details }, { expanded = false, isError = false } = {}) =>
  drawn(
    renderers.renderResult({ content: [{ type: "text", text }], details }, { expanded }, theme, {
      ...context,
      isError,
    }),
  );

it.each([
  [{ files: [{ path: "a" }, { path: "b" }] }, "edit a, b"],
  [{ path: "a", edits: [] }, "edit a"],
  [{ script: "[a#0123456789ABCDEF]\nCUT 1.=1" }, "edit a"],
  [{ files: [null] }, "edit ..."],
  [undefined, "edit ..."],
])("titles the call %j", (args, title) => {
  expect(drawn(edit.renderCall(args, theme))).toBe(title);
});

it("shows a read's text only when expanded or refused", () => {
  expect(drawn(read.renderCall({ path: "a.pdf", selector: "page=2" }, theme))).toBe("read a.pdf:page=2");
  const shown = [{}, { expanded: true }, { isError: true }].map((view) => resultOf(read, { text: "x" }, view));
  expect(shown).toEqual(["", "x", "x"]);
});

it("reads in Pi's own look, and highlights only a file's own text", () => {
  const call = (args) => stripVTControlCharacters(drawn(read.renderCall(args, theme, context)));
  expect(call({ path: "a.ts", offset: 3, limit: 2, selector: null })).toBe("read a.ts:3-4");
  expect(call({ path: "deploy/SKILL.md" })).toMatch(/^\[skill\] deploy/);
  const shown = (kind) =>
    resultOf(read, { text: "[a.ts]\n1:const a = 1;", details: { kind, lines: { shown: 1 } } }, { expanded: true });
  expect(shown("text")).toBe(`[a.ts]\n1:${highlightCode("const a = 1;", "typescript")}`);
  expect(shown("text")).toContain("\u001b[");
  expect(shown("outline")).toBe("[a.ts]\n1:const a = 1;");
  const progress = { content: [{ type: "text", text: "Reading… 2 s" }] };
  expect(drawn(read.renderResult(progress, { expanded: false, isPartial: true }, theme, context))).toBe("Reading… 2 s");
});

it("draws the diff of Pi's own edit, and clips a long row until it is expanded", () => {
  const result = { text: "Done", details: { diff: `+1 ${"x".repeat(5000)}` } };
  const lengths = [false, true].map((expanded) => resultOf(edit, result, { expanded }).match(/x/g).length);
  expect(lengths).toEqual([397, 5000]);
});

it("draws each file's diff in colour, and a long one collapsed", async () => {
  const place = project({ a: "one\n", b: "one\n" });
  const edits = [
    { oldText: "one", newText: "two" },
    { paths: ["b"], after: "end", newText: "more\n".repeat(60) },
  ];
  const result = await place.engine.edit("edit", { path: "a", edits });
  const collapsed = resultOf(edit, result);
  expect(collapsed).toContain("\u001b[");
  expect(stripVTControlCharacters(collapsed)).toMatch(/^a\n-1 one\n\+1 two\n\nb\n.*\.\.\. \(41 more lines/s);
  expect(resultOf(edit, result, { expanded: true }).match(/more/g)).toHaveLength(60);
});

it("lets no escape sequence of a file or a path reach the terminal", async () => {
  const hostile = "\u001b]0;title\u0007\u009b2J\r\u202e";
  const place = project({ a: `one\n${hostile}.\n` });
  const result = await place.engine.edit("quick_edit", firstLineEdits("a", "", "one", "two").quick_edit);
  const views = [
    resultOf(edit, result),
    resultOf(edit, { text: hostile }, { isError: true }),
    resultOf(read, await place.engine.read({ path: "a" }), { expanded: true }),
    drawn(read.renderCall({ path: hostile, selector: hostile }, theme)),
    drawn(read.renderCall({ path: hostile }, theme, context)),
    drawn(edit.renderCall({ path: hostile }, theme)),
  ];
  for (const view of views) {
    expect(stripVTControlCharacters(view)).toContain("␛]0;title␇\uFFFD2J␍\uFFFD");
    expect(view).not.toContain("\u001b]");
  }
});

it("draws a planned diff under the title until there is a result", () => {
  const renderers = editRenderers(tagged(), (id) => ({ id: { diff: "-1 one\n+1 two" } })[id]);
  const call = (isPartial) => drawn(renderers.renderCall({ path: "a" }, theme, { toolCallId: "id", isPartial }));
  expect([true, false].map(call).map(stripVTControlCharacters)).toEqual(["edit a\n\n-1 one\n+1 two", "edit a"]);
});
