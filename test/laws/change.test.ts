import * as fc from "fast-check";
import { expect, test } from "vitest";
import { unifiedPatch } from "../../core/text/diff.ts";
import { crToLf, Document } from "../../core/text/document.ts";
import { invertHunks, mapRanges, mapSpan } from "../../core/text/hunks.ts";
import { mergeRanges, subtractRanges } from "../../core/text/ranges.ts";
import { applyCuts, contentOf, placeOf } from "../support/naive/naive.ts";
import { cuts, cutsOf, holds, text, toSplices, treacherous } from "./arbitraries.ts";

const linesOf = (document) => Array.from({ length: document.lineCount }, (_, index) => document.line(index + 1));
const members = (ranges) => ranges.flatMap(([first, last]) => [...Array(last + 1).keys()].slice(first));
const ranges = fc.array(fc.tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 12 }))).map(mergeRanges);

/** Makes the same cuts in the product and in the naive model. */
function both(start, steps) {
  let [naive, change] = [start, Document.parse(contentOf(start)).splice([])];
  for (const step of steps) {
    const list = step(naive.lines.length);
    naive = applyCuts(naive, list);
    change = change.compose(change.after.splice(toSplices(list).toReversed()));
  }
  return { naive, change };
}

function applyPatch(content, patch) {
  const lines = content.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const rows = patch.match(/[^\n]*\n(\\ No newline at end of file\n)?/g).slice(2);
  const result = [];
  let read = 0;
  for (const row of rows) {
    const [, start, length, newStart, newLength] = /^@@ -(\d+),(\d+) \+(\d+),(\d+)/.exec(row)?.map(Number) ?? [];
    const line = row.slice(1).replace("\n\\ No newline at end of file\n", "");
    if (start !== undefined) {
      while (read < (length ? start - 1 : start)) result.push(lines[read++]);
      expect(result.length).toBe(newLength ? newStart - 1 : newStart);
      continue;
    }
    if (row[0] !== "+") expect(lines[read++]).toBe(line);
    if (row[0] !== "-") result.push(line);
  }
  return [...result, ...lines.slice(read)].join("");
}

/** The lines outside a change's hunks are the same on both sides. */
function expectHunksToCover({ before, after, hunks }) {
  const kept = (document, list) =>
    linesOf(document).filter(
      (_, at) => !list.some(({ start, removed }) => at + 1 >= start && at + 1 < start + removed),
    );
  expect(kept(after, invertHunks(hunks))).toEqual(kept(before, hunks));
}

test("any content comes back from a document as it went in", async () => {
  await holds(
    fc.property(treacherous, (content) => Document.parse(content).toString() === content),
    2000,
  );
});

test("splices, alone or composed, give the naive model's bytes", async () => {
  await holds(
    fc.property(text, fc.array(cuts, { maxLength: 3 }), (start, steps) => {
      const { naive, change } = both(start, steps);
      expect(change.after.toString()).toBe(contentOf(naive));
      expect(linesOf(change.after)).toEqual(naive.lines.map((line) => line.text));
      expectHunksToCover(change);
    }),
    2000,
  );
});

test("mapping through composed changes follows each line's identity", async () => {
  await holds(
    fc.property(text, fc.array(cuts, { maxLength: 3 }), ranges, (start, steps, held) => {
      const { naive, change } = both(start, steps);
      const truth = (line, count) => {
        const at = placeOf({ at: line - 1, count }, start, naive);
        return at === undefined ? undefined : at + 1;
      };
      for (let line = 1; line <= start.lines.length + 1; line++) {
        for (let count = 0; line + count <= start.lines.length + 1; count++) {
          expect(mapSpan(change.hunks, line, count)).toBe(truth(line, count));
        }
      }
      const inside = subtractRanges(held, [[start.lines.length + 1, Infinity]]);
      expect(members(mapRanges(change.hunks, inside))).toEqual(members(inside).flatMap((line) => truth(line, 1) ?? []));
    }),
    1000,
  );
});

test("subtracting ranges is subtracting sets", async () => {
  await holds(
    fc.property(ranges, ranges, (wanted, held) => {
      expect(members(subtractRanges(wanted, held))).toEqual(members(wanted).filter((n) => !members(held).includes(n)));
    }),
    500,
  );
});

test("replacing characters is literal, and keeps every line that it does not reach", async () => {
  const piece = fc.tuple(fc.nat(6), fc.nat(6), fc.string({ unit: fc.constantFrom("a", "\n", "$&"), maxLength: 3 }));
  await holds(
    fc.property(text, fc.array(piece, { maxLength: 3 }), (start, pieces) => {
      const document = Document.parse(contentOf(start));
      let [expected, end] = ["", 0];
      const replacements = pieces.map(([skip, length, text]) => {
        const from = Math.min(end + skip, document.text.length);
        expected += document.text.slice(end, from) + text;
        end = Math.min(from + length, document.text.length);
        return { from, to: end, text };
      });
      expected += document.text.slice(end);
      fc.pre(!expected.includes("\r\n"));
      const change = document.replace(replacements);
      expect(change.after.text).toBe(expected);
      expectHunksToCover(change);
      for (let line = 1; line <= document.lineCount; line++) {
        const [from, to] = [document.offsetOf(line), document.offsetOf(line + 1)];
        if (replacements.some((other) => other.from <= to && other.to >= from)) continue;
        expect(change.after.ending(mapSpan(change.hunks, line, 1))).toBe(document.ending(line));
      }
    }),
    3000,
  );
});

test("a changed document is what the next reader of its bytes finds, and its patch gives those bytes", async () => {
  const line = treacherous.map((content) => content.replaceAll("\n", "").slice(0, 2));
  await holds(
    fc.property(treacherous, cutsOf(line), fc.option(fc.boolean(), { nil: undefined }), (content, step, final) => {
      const document = Document.parse(content);
      let change = document.splice([]);
      try {
        change = document.splice(toSplices(step(document.lineCount)), final);
      } catch (error) {
        return void expect(error.message).toMatch(/BOM|last line is blank/);
      }
      const reread = Document.parse(change.after.toString());
      expect([linesOf(change.after), change.after.bom]).toEqual([linesOf(reread), reread.bom]);
      expect(change.hunks.reduce((sum, hunk) => sum + hunk.added - hunk.removed, document.lineCount)).toBe(
        reread.lineCount,
      );
      expect(applyPatch(crToLf(content), unifiedPatch("f", change))).toBe(crToLf(reread.toString()));
    }),
    4000,
  );
});

test("a text with CR endings changes as the same text with LF does", async () => {
  await holds(
    fc.property(text, cuts, (start, step) => {
      const content = contentOf(start).replaceAll("\r", "");
      fc.pre(content.includes("\n"));
      const [lf, cr] = [content, content.replaceAll("\n", "\r")].map((saved) =>
        Document.parse(saved).splice(toSplices(step(start.lines.length))),
      );
      expect([cr.after.toString(), cr.hunks]).toEqual([lf.after.toString().replaceAll("\n", "\r"), lf.hunks]);
    }),
    1000,
  );
});
