import * as fc from "fast-check";
import { expect, test } from "vitest";
import { editing } from "../editors/tagged/support.ts";
import { refusalOf, tagIn } from "../support/project.ts";
import { holds } from "./arbitraries.ts";

const RUNS = 60;

const layout = fc.record({
  ending: fc.constantFrom("\n", "\r\n"),
  bom: fc.constantFrom("", "\uFEFF"),
  finalNewline: fc.boolean(),
});
const saved = (lines, { ending, bom, finalNewline }) => bom + lines.join(ending) + (finalNewline ? ending : "");
const linesOf = (minLength) =>
  fc.array(fc.constantFrom("a", "b", "  c", "\td", "", " ", "é😀"), { minLength, maxLength: 9 });
const spanIn = (count, [from, to]) => [1 + (from % count), 1 + (to % count)].sort((a, b) => a - b);
const pair = fc.tuple(fc.nat(), fc.nat());

// With no final newline a blank line cannot come last, and mixed endings follow their place, not their text.
test("moving lines there and back restores the bytes", async () => {
  const place = editing({ f: "", g: "" });
  await holds(
    fc.asyncProperty(linesOf(2), layout, pair, fc.nat(), async (lines, layout, ends, spot) => {
      const [first, last] = spanIn(lines.length, ends);
      const rest = lines.toSpliced(first - 1, last - first + 1);
      const after = spot % (rest.length + 1);
      const moved = rest.toSpliced(after, 0, ...lines.slice(first - 1, last));
      fc.pre(String(moved) !== String(lines) && (layout.finalNewline || (lines.at(-1) !== "" && moved.at(-1) !== "")));
      place.put("f", saved(lines, layout));
      const move = async (from, to) => {
        const beside = to < from ? to : to + last - first + 1;
        await place.send(
          { after: String(beside), move: `${from}-${from + last - first}` },
          { tag: await place.look() },
        );
      };
      await move(first, after);
      expect(place.text()).toBe(saved(moved, layout));
      await move(after + 1, first - 1);
      expect(place.text()).toBe(saved(lines, layout));
    }),
    RUNS,
  );
});

test("so does moving them through a file with other endings", async () => {
  const place = editing({ f: "", g: "" });
  await holds(
    fc.asyncProperty(linesOf(1), layout, layout, pair, async (middle, here, there, ends) => {
      const [first, last] = spanIn(middle.length, ends).map((line) => line + 1);
      const contents = [saved(["top", ...middle, "end"], here), saved(["one", "two"], there)];
      place.put("f", contents[0]);
      place.put("g", contents[1]);
      await place.send(
        { after: "1", move: `f#${await place.look()}:${first}-${last}` },
        { path: "g", tag: await place.tag("g") },
      );
      await place.look();
      await place.send({ after: String(first - 1), move: `g#${await place.tag("g")}:2-${2 + last - first}` });
      expect([place.get("f"), place.get("g")]).toEqual(contents);
    }),
    RUNS,
  );
});

// A file whose only steps are at the span's own edges shows no unit, and one is guessed from the span's depth.
test("an indent and its opposite restore the bytes, in a file that shows its unit", async () => {
  const place = editing({ f: "" });
  const steps = fc.array(fc.constantFrom(1, 1, 0, -1, -2, "blank", "spaces"), { minLength: 1, maxLength: 12 });
  const unit = fc.constantFrom("\t", "  ", "   ", "    ");
  await holds(
    fc.asyncProperty(
      steps,
      unit,
      layout,
      pair,
      fc.constantFrom(1, 2, -1),
      async (steps, unit, layout, ends, indent) => {
        let depth = 0;
        const body = steps.map((step) => {
          if (typeof step === "string") return step === "blank" ? "" : " ";
          depth = Math.max(0, depth + step);
          return `${unit.repeat(depth)}x`;
        });
        const lines = ["a", ...body, "b", `${unit}c`];
        const [first, last] = spanIn(body.length, ends).map((line) => line + 1);
        const isShifted = (line, index) => line.trim() !== "" && index >= first - 1 && index < last;
        fc.pre(lines.some(isShifted));
        place.put("f", saved(lines, layout));
        const shift = async (indent) => place.send({ at: `${first}-${last}`, indent }, { tag: await place.look() });
        if (indent < 0 && lines.filter(isShifted).includes("x"))
          return void expect(await refusalOf(shift(indent))).toContain("past the margin");
        await shift(indent);
        const shifted = (line) => (indent > 0 ? unit.repeat(indent) + line : line.slice(unit.length));
        expect(place.text()).toBe(
          saved(
            lines.map((line, index) => (isShifted(line, index) ? shifted(line) : line)),
            layout,
          ),
        );
        await shift(-indent);
        expect(place.text()).toBe(saved(lines, layout));
      },
    ),
    RUNS,
  );
});

// The advice on tags and unseen lines is resent in the random conversations.
test("each place that a refusal suggests for an oldText lands on resend", async () => {
  const line = fc.constantFrom("a", "a a", "ab", "  a", "b", "", `${"long ".repeat(40)}a`);
  const oldText = fc.constantFrom("a", "b", "a\na", "a\nb", "\ta", "b\n");
  const at = fc.option(fc.integer({ min: 1, max: 4 }).map(String), { nil: undefined, freq: 2 });
  const place = editing({ f: "" });
  let resent = 0;
  await holds(
    fc.asyncProperty(fc.array(line, { minLength: 4, maxLength: 8 }), oldText, at, async (lines, oldText, at) => {
      const attempt = async (edit, rest) => {
        place.put("f", `${lines.join("\n")}\n`);
        return place.send({ oldText, newText: "new", ...edit }, rest).then(
          () => "",
          (error) => error.message,
        );
      };
      place.engine.branch = new Map();
      const refusal = await attempt({ at });
      const height = oldText.trimEnd().split("\n").length;
      const rows = refusal.includes("Or send at") ? refusal.match(/(?<=\n)\d+(?=:)/g).map(Number) : [];
      const advice = [
        ...(refusal.includes("all: true") ? [[{ at, all: true }]] : []),
        ...(refusal.includes("with no at") ? [[{}]] : []),
        ...rows
          .slice(0, height > 1 ? 1 : undefined)
          .map((row) => [{ at: `${row}+${height}` }, { tag: tagIn(refusal) }]),
      ];
      resent += advice.length;
      for (const [edit, rest] of advice) expect(await attempt(edit, rest), refusal).toBe("");
    }),
    RUNS,
  );
  expect(resent).toBeGreaterThan(20);
});
