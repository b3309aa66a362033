import { stripVTControlCharacters } from "node:util";
import { initTheme } from "@earendil-works/pi-coding-agent";
import { expect, it } from "vitest";
import { editRenderers, readRenderers } from "../../core/pi/render.ts";
import { tagged } from "../../plugins.config.ts";
import { firstLineEdits } from "../support/pi.ts";
import { project } from "../support/project.ts";

initTheme("dark");
const theme = { fg: (_, text) => text, bold: (text) => text };
const edit = editRenderers(tagged());
const drawn = (component) =>
  component
    .render(200)
    .map((row) => row.trimEnd())
    .join("\n")
    .trim();
const resultOf = (renderers, { text, details }, { expanded = false, isError = false } = {}) =>
  drawn(renderers.renderResult({ content: [{ type: "text", text }], details }, { expanded }, theme, { isError }));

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
  expect(drawn(readRenderers.renderCall({ path: "a.pdf", selector: "page=2" }, theme))).toBe("read a.pdf:page=2");
  const shown = [{}, { expanded: true }, { isError: true }].map((view) => resultOf(readRenderers, { text: "x" }, view));
  expect(shown).toEqual(["", "x", "x"]);
});

it("draws each file's diff in colour, and a long one collapsed", async () => {
  const place = project({ a: "one\n", b: "one\n" });
  const files = [];
  for (const path of ["a", "b"]) files.push(...firstLineEdits(path, await place.tag(path), "one", "two").edit.files);
  files[1].appendLines = Array(60).fill("more");
  files[1].edits = [];
  const result = await place.engine.edit("edit", { files });
  const collapsed = resultOf(edit, result);
  expect(collapsed).toContain("\u001b[");
  expect(stripVTControlCharacters(collapsed)).toMatch(/^a\n-1 one\n\+1 two\nb\n.*\.\.\. \(25 more lines/s);
  expect(resultOf(edit, result, { expanded: true }).match(/more/g)).toHaveLength(60);
});

it("lets no escape sequence of a file or a path reach the terminal", async () => {
  const hostile = "\u001b]0;title\u0007\u009b2J\r\u202e";
  const place = project({ a: `one\n${hostile}.\n` });
  const result = await place.engine.edit("quick_edit", firstLineEdits("a", "", "one", "two").quick_edit);
  const views = [
    resultOf(edit, result),
    resultOf(edit, { text: hostile }, { isError: true }),
    resultOf(readRenderers, await place.engine.read({ path: "a" }), { expanded: true }),
    drawn(readRenderers.renderCall({ path: hostile, selector: hostile }, theme)),
    drawn(edit.renderCall({ path: hostile }, theme)),
  ];
  for (const view of views) {
    expect(view).toContain("␛]0;title␇\uFFFD2J␍\uFFFD");
    expect(view).not.toContain("\u001b]");
  }
});
