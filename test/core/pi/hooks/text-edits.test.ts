import { createEditToolDefinition } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { textEditsOf } from "../../../../core/pi/hooks/text-edits.ts";
import { Document } from "../../../../core/text/document.ts";

async function applyAsPi(content, edits) {
  const written = [];
  const operations = {
    access: async () => {},
    readFile: async () => Buffer.from(content),
    writeFile: async (_, text) => void written.push(text),
  };
  await createEditToolDefinition("/", { operations }).execute("id", { path: "a", edits });
  return written[0];
}

const line = fc.constantFrom("", " ", "a", "a ", "ba", "'", "\u2019", "b", "c", "d", "e", "\uFB01", "fi");
const step = fc.record({ skip: fc.nat(6), deleteCount: fc.nat(2), newLines: fc.array(line, { maxLength: 2 }) });

it("gives edits from which Pi's own tool makes the same text", async () => {
  let partial = 0;
  const lines = fc.array(line, { minLength: 1, maxLength: 30, size: "max" });
  const law = fc.asyncProperty(lines, fc.boolean(), fc.array(step, { maxLength: 4 }), async (lines, ends, steps) => {
    const document = Document.parse(`x${lines.join("\n")}${ends ? "\n" : ""}`);
    let next = 1;
    const splices = steps.flatMap(({ skip, ...splice }) => {
      const startLine = next + skip;
      next = startLine + splice.deleteCount + 1;
      return next - 2 <= document.lineCount ? { ...splice, startLine } : [];
    });
    const change = document.splice(splices);
    if (change.after.text === document.text) return;
    const edits = textEditsOf(change);
    if (edits[0].oldText !== document.text) partial++;
    expect(await applyAsPi(document.text, edits)).toBe(change.after.text);
  });
  await fc.assert(law, { seed: 1, numRuns: 400 });
  expect(partial).toBeGreaterThan(100);
});

it.each([
  ["a changed line alone", "a\nb\nc\n", [2, 1, ["B"]], ["b\n", "B\n"]],
  ["an insertion with its neighbours", "a\nb\nc\nd\n", [3, 0, ["x"]], ["b\nc\n", "b\nx\nc\n"]],
  ["an open last line that gains an ending", "a\nb\nc", [4, 0, ["d"]], ["c", "c\nd"]],
  ["a new file", "", [1, 0, ["x"]], ["", "x\n"]],
])("shows %s", (_, text, [startLine, deleteCount, newLines], [oldText, newText]) => {
  const change = Document.parse(text).splice([{ startLine, deleteCount, newLines }]);
  expect(textEditsOf(change)).toEqual([{ oldText, newText }]);
});

it("gives very many changes in a large file as one", async () => {
  const document = Document.parse(Array.from({ length: 20_000 }, (_, index) => `the line ${index};\n`).join(""));
  const splices = Array.from({ length: 900 }, (_, at) => ({ startLine: 9 + at * 9, deleteCount: 1, newLines: ["x"] }));
  const change = document.splice(splices);
  const edits = textEditsOf(change);
  expect(edits).toHaveLength(1);
  expect(await applyAsPi(document.text, edits)).toBe(change.after.text);
});
