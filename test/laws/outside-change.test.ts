import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../core/text/document.ts";
import { OutsideChange } from "../../editors/tagged/seen/outside-change.ts";
import { holds } from "./arbitraries.ts";

/** Every way to keep some lines of `old` in `now`, in order, as the new number of each old line or 0. */
function keepings(old, now, from = 0) {
  if (old.length === 0) return [[]];
  const places = now.flatMap((text, index) => (index >= from && text === old[0] ? [index + 1] : []));
  return [0, ...places].flatMap((place) => keepings(old.slice(1), now, place || from).map((rest) => [place, ...rest]));
}

function shortestDiffs(old, now) {
  const byKept = Map.groupBy(keepings(old, now), (places) => places.filter(Boolean).length);
  return byKept.get(Math.max(...byKept.keys()));
}

const repeatedLines = fc.array(fc.constantFrom("a", "b"), { minLength: 4, maxLength: 7 });
const hasNoAnchor = (versions) =>
  ["a", "b"].every((text) => versions.some((lines) => lines.filter((line) => line === text).length !== 1));

test("a line is followed across an outside change only to where every shortest diff puts it", () => {
  let followed = 0;
  holds(
    fc.property(fc.tuple(repeatedLines, repeatedLines).filter(hasNoAnchor), (versions) => {
      const change = new OutsideChange(...versions.map((lines) => Document.parse(`${lines.join("\n")}\n`)));
      const diffs = shortestDiffs(...versions);
      for (const index of versions[0].keys()) {
        const place = change.follow(index + 1, 1);
        if (place === undefined) continue;
        followed++;
        expect([...new Set(diffs.map((places) => places[index]))]).toEqual([place]);
      }
    }),
    500,
  );
  expect(followed).toBeGreaterThan(100);
});
