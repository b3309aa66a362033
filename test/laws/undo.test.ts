import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findSplices, restoreExactly, stretchesOf } from "../../core/files/log/stretches.ts";
import { type Change, Document } from "../../core/text/document.ts";
import { holds } from "./arbitraries.ts";

test("the stretches of any change give back the exact old content", async () => {
  const text = fc.array(fc.constantFrom("a", "b", "\n", "\r\n", "\r", "\uFEFF", "}")).map((parts) => parts.join(""));
  await holds(
    fc.property(text, fc.nat(), fc.nat(), text, (content, start, length, typed) => {
      const before = Document.parse(content);
      const from = start % (before.text.length + 1);
      const to = from + (length % (before.text.length - from + 1));
      let change: Change;
      try {
        change = before.replace([{ from, to, text: typed }]);
      } catch {
        return fc.pre(false);
      }
      expect(restoreExactly(change.after, stretchesOf(change))).toBe(content);
    }),
    2000,
  );
});

test("after changes that keep the edited lines, undo finds those very lines or none", async () => {
  const common = ["}", "", "  }", "  return result", "  count += 1"];
  const line = fc.oneof(
    fc.constantFrom(...common),
    fc.nat(40).map((id) => `  const value${id} = compute(${id})`),
  );
  const lines = (minLength, maxLength) => fc.array(line, { minLength, maxLength, size: "max" });
  // A change that types old lines again can leave a text which reads as another history, so these type new ones.
  const added = fc.array(
    fc.nat().map((id) => `  other(${id})`),
    { maxLength: 2 },
  );
  const cut = fc.record({ at: fc.nat(), count: fc.nat(2), added });
  const ends = { found: 0, refused: 0 };
  const textOf = (...parts) => `${parts.flat().join("\n")}\n`;
  await holds(
    fc.property(lines(1, 30), lines(0, 3), lines(0, 3), lines(1, 30), cut, cut, (top, old, now, bottom, up, down) => {
      fc.pre(old.join("\n") !== now.join("\n"));
      const splice = { startLine: top.length + 1, deleteCount: old.length, newLines: now };
      const stretches = stretchesOf(Document.parse(textOf(top, old, bottom)).splice([splice]));
      const [above, below] = [
        [top, up],
        [bottom, down],
      ].map(([side, { at, count, added }]) => side.toSpliced(at % side.length, count, ...added));
      const live = Document.parse(textOf(above, now, below));
      const splices = findSplices(live, stretches);
      ends[splices ? "found" : "refused"]++;
      if (splices) expect(live.splice(splices).after.text).toBe(textOf(above, old, below));
    }),
    1000,
  );
  expect(ends.found).toBeGreaterThan(ends.refused);
});
