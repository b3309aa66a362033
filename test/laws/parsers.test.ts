// How their time grows is measured by the bench's scale command.
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { formatSelection, parseSelection } from "../../core/address/selection.ts";
import { matchesGlob } from "../../core/matching/glob.ts";
import { unescapeOnce } from "../../core/matching/model-text.ts";
import { normalizeRequest } from "../../core/read/request.ts";
import { Document } from "../../core/text/document.ts";
import { indexesOf } from "../../core/text/search.ts";
import { parseScript } from "../../editors/tagged/input/script.ts";
import { folder } from "../support/project.ts";
import { holds } from "./arbitraries.ts";

const soup = (...tokens) => fc.string({ unit: fc.constantFrom(...tokens), maxLength: 9 });

/** The result, or undefined after a refusal in words. Any other error is a crash. */
function parsed(parse) {
  try {
    return parse();
  } catch (error) {
    expect([error.name, error.code]).toEqual(["Error", undefined]);
  }
}

/**
 * Checks a property whose predicate calls `hit` on each case that puts it to work. It must do so in the share `floor`
 * of its runs, since a parser that refused everything would pass too.
 */
async function holdsOften(floor, runs, propertyOf) {
  let hits = 0;
  await holds(
    propertyOf(() => void hits++),
    runs,
  );
  expect(hits / runs).toBeGreaterThan(floor);
}

test("a selection is refused, or is sorted ranges that survive being written out", async () => {
  await holdsOften(0.06, 4000, (hit) =>
    fc.property(soup("0", "1", "7", "20", "99999999999999", "-", "+", ",", "@", " ", "x"), (text) => {
      const selection = parsed(() => parseSelection(text));
      if (!selection) return;
      hit();
      const ends = selection.ranges.flat();
      expect(ends).toEqual(ends.toSorted((a, b) => (a === b ? 0 : a - b)));
      expect(ends[0]).toBeGreaterThan(0);
      if (ends.every((end) => end < 1e15 || end === Infinity))
        expect(parseSelection(formatSelection(selection))).toEqual(selection);
    }),
  );
});

test("an address is refused, or gives a request that reads the same a second time", async () => {
  const { cwd } = folder({ a: "", "a:1": "" });
  const address = soup("a", ":", "1", "-", "2", "/", "@", "~", "#", "?", "raw", "https://", "file:///", "\0", " ");
  await holdsOften(0.5, 3000, (hit) =>
    fc.property(address, soup("1", "-", ":", "raw"), (path, selector) => {
      const request = parsed(() => normalizeRequest({ path, selector }, cwd));
      if (!request) return;
      hit();
      expect(normalizeRequest(request, cwd)).toEqual(request);
    }),
  );
});

test("a script is refused, or loses none of its rows", async () => {
  const row = fc.constantFrom(
    ...["[a#0123456789ABCDEF]", "PUT 1.=2:", "PUT <1:", "PUT >2:", "PUT >$:", "CUT 3.=3", "CUT 2.=1", "PUT 1:"],
    ...["+", "+x", "++", "+PUT <1:", "+[a#0123456789ABCDEF]", "", " +x", "-x"],
  );
  await holdsOften(0.02, 4000, (hit) =>
    fc.property(fc.array(row, { maxLength: 5 }), fc.constantFrom("\n", "\r\n"), (rows, ending) => {
      const sections = parsed(() => parseScript(["[a#0123456789ABCDEF]", ...rows].join(ending)));
      if (!sections) return;
      const read = sections.flatMap(({ edits, appendLines }) => [
        ...edits.flatMap((edit) => edit.newLines),
        ...appendLines,
      ]);
      if (read.length > 0) hit();
      expect(read.sort()).toEqual(rows.flatMap((text) => (text.includes("+") ? text.slice(1) : [])).sort());
      const commands = rows.filter((text) => /^(PUT|CUT) [^$]*$/.test(text));
      expect(sections.flatMap(({ edits }) => edits)).toHaveLength(commands.length);
    }),
  );
});

test("a pattern matches what the same pattern as a regular expression does", async () => {
  const asRegExp = (token) => ({ "*": "[^/]*", "?": "[^/]", ".": "\\.", "(": "\\(" })[token] ?? ".*";
  await holdsOften(0.025, 4000, (hit) =>
    fc.property(soup("a", "B", "/", "*", "*", "?", ".", "😀"), soup("a", "b", "/", ".", "😀"), (pattern, text) => {
      const expression = new RegExp(`^${pattern.replace(/\*+|[?.(]/g, asRegExp)}$`, "isu");
      if (pattern && expression.test(text)) hit();
      expect(matchesGlob(pattern, text)).toBe(expression.test(text));
    }),
  );
});

test("unescaping takes back exactly one escaping", async () => {
  const escaped = (text) =>
    text
      .replace(/["'`$\\]/g, "\\$&")
      .replaceAll("\n", "\\n")
      .replaceAll("\t", "\\t");
  await holdsOften(0.5, 2000, (hit) =>
    fc.property(soup("\\", "n", "t", "\n", "\t", '"', "'", "`", "$", "&"), (text) => {
      if (escaped(text) !== text) hit();
      expect(unescapeOnce(escaped(text))).toBe(text);
    }),
  );
});

test("the search finds every place that comparing at each offset does", async () => {
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "a", "b", "a".repeat(199)), minLength, maxLength, size: "max" });
  await holdsOften(0.3, 1000, (hit) =>
    fc.property(text(0, 14), text(1, 4), (within, target) => {
      const places = [...Array(within.length).keys()].filter((at) => within.startsWith(target, at));
      if (places.length > 0) hit();
      expect([...indexesOf(within, target)]).toEqual(places);
    }),
  );
});

test("the search for whole lines finds every place that comparing at each line does", async () => {
  const wanted = fc.array(fc.constantFrom("a", "ab", ""), { minLength: 1, maxLength: 3 });
  const content = soup("a", "a\n", "ab\n", "\n", " ");
  await holdsOften(0.05, 4000, (hit) =>
    fc.property(content, wanted, fc.nat(3), fc.nat(9), fc.boolean(), (text, lines, skip, bottom, trim) => {
      const all = (text.match(/.*\n|.+/g) ?? []).map((line) => (trim ? line.trim() : line.replace("\n", "")));
      const holdsAt = (at) =>
        at >= skip && lines.every((line, index) => at + index < bottom && all[at + index] === line);
      const found = Document.parse(text).findLines(lines, { top: skip + 1, bottom, trim });
      if ([...all.keys()].some(holdsAt)) hit();
      expect([...found]).toEqual([...all.keys()].filter(holdsAt).map((at) => at + 1));
    }),
  );
});
