import { expect, it } from "vitest";
import { project, refusalOf } from "../../support/project.ts";

const splice = { startLine: 1, deleteCount: 1, newLines: ["x"] };
const lineEdit = { start: 1, expectedStartLine: "a", lines: ["x"] };
const op = { type: "replace", target: "a", replacement: "x" };
const LIST_KEYS = { edit: "edits", quick_edit: "edits", target_edit: "ops" };

async function send(place, tool, list) {
  const args = { path: "a.txt", [LIST_KEYS[tool]]: list };
  return place.call(tool, tool === "edit" ? { files: [{ ...args, tag: await place.tag("a.txt") }] } : args);
}

const everyEditor = (shape) => [
  ["edit", shape(splice)],
  ["quick_edit", shape(lineEdit)],
  ["target_edit", shape(op)],
];

it.each([
  ...everyEditor((item) => JSON.stringify([item])),
  ...everyEditor((item) => [JSON.stringify(item)]),
  ...everyEditor((item) => item),
  ...everyEditor((item) => [{ ...item, description: "why", reason: "because" }]),
  ["edit", [{ startLine: "1", deleteCount: "1", newLines: '["x"]' }]],
  ["quick_edit", [{ ...lineEdit, end: null, expectedEndLine: "", expectedStartLineMatch: "", preserveIndent: null }]],
  ["target_edit", [{ ...op, lines: "", line: null, range: "", matchMode: null }]],
])("%s understands %j", async (tool, list) => {
  const place = project({ "a.txt": "a\nb\n" });
  await send(place, tool, list);
  expect(place.get("a.txt")).toBe("x\nb\n");
});

it.each([
  ["edit", [{ ...splice, newLines: [""] }], "\n\n"],
  ["edit", [{ ...splice, newLines: ['["x"]'] }], '["x"]\n\n'],
  ["quick_edit", [{ start: 2, expectedStartLine: "", lines: ["x"] }], "a\nx\n"],
  ["quick_edit", [{ ...lineEdit, end: 2, expectedEndLine: "" }], "x\n"],
  ["target_edit", [{ ...op, replacement: "" }], "\n\n"],
])("%s takes the text of %j as meant", async (tool, list, expected) => {
  const place = project({ "a.txt": "a\n\n" });
  await send(place, tool, list);
  expect(place.get("a.txt")).toBe(expected);
});

it.each([
  ["edit", [{ ...splice, newLines: "" }], "ambiguous"],
  ["quick_edit", [{ ...lineEdit, lines: "" }], "ambiguous"],
  ["quick_edit", [{ ...lineEdit, end: 2, expectedEndLine: "" }], "expectedEndLine is not line 2"],
  ["edit", [{ startLine: 1, deleteCount: 1, lines: ["x"] }], "Send newLines instead"],
  ["quick_edit", [{ ...lineEdit, endLine: 2 }], "Send end instead"],
  ["target_edit", [{ type: "delete", target: "a", newText: "x" }], "replacement"],
  ["edit", [{ ...splice, newLines: ["x", null] }], "newLines[1] is null. Send a string"],
  ["edit", [{ ...splice, deleteCount: 1.5 }], "Send a whole number"],
  ["target_edit", [{ ...op, replacement: null }], "replacement is missing"],
  ["target_edit", [{ ...op, type: "swap" }], "one of replace, delete"],
  ...everyEditor(() => "[{").map((row) => [...row, "Send a list"]),
])("%s refuses %j", async (tool, list, advice) => {
  const place = project({ "a.txt": "a\nb\n" });
  const refusal = await refusalOf(send(place, tool, list));
  expect(refusal).toMatch(/^Nothing written\. /);
  expect(refusal).toContain(advice);
  expect(place.get("a.txt")).toBe("a\nb\n");
});
