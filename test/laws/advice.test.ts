import * as fc from "fast-check";
import { expect, test } from "vitest";
import { contentOf } from "../support/naive/naive.ts";
import { project, readCallsIn, tagIn } from "../support/project.ts";
import { holds, textOf } from "./arbitraries.ts";

const FILE = "f.txt";
const line = fc.constantFrom("a", "a a", "aaa", "  a", "\tb", "b\u00A0", 'say("b")', "b\\n", "", "}");
const file = textOf(line, 10).map(contentOf);
const number = fc.integer({ min: 1, max: 9 });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const refusalIfAny = (promise) =>
  promise.then(
    () => "",
    (error) => error.message,
  );

/** The keys and values in text such as `line: 3, range: {"startLine":1,"endLine":2}`. */
const fieldsIn = (text) =>
  Object.fromEntries(
    [...text.matchAll(/(\w+): (\d+|\{.*?\}|"(?:[^"\\]|\\.)*")/g)].map(([, key, value]) => [key, JSON.parse(value)]),
  );

test("every guard and place that quick_edit suggests works on resend", async () => {
  const p = project();
  const edit = fc.record({
    start: number,
    length: maybe(fc.nat(2)),
    expectedStartLine: fc.option(line, { nil: undefined }),
    expectedEndLine: maybe(line),
    expectedStartLineMatch: maybe(fc.constant("trim")),
  });
  let resent = 0;
  await holds(
    fc.asyncProperty(file, edit, async (content, { length, ...rest }) => {
      const sent = { ...rest, end: length === undefined ? undefined : rest.start + length, lines: ["new"] };
      const send = (fields) => {
        p.put(FILE, content);
        return refusalIfAny(p.quick(FILE, { ...sent, ...fields }));
      };
      const refusal = await send({});
      const moves = /elsewhere now\. Send (.*)\.$/.exec(refusal)?.[1].split(" or ") ?? [];
      const guards = [...refusal.matchAll(/send (expected.*)/g)].map((match) => match[1]);
      // Where both guards are wrong and only one can be offered, the refusal says what else is amiss.
      const whole = guards.length > 0 && !/end is missing|past the/.test(refusal);
      for (const advice of whole ? [...moves, guards.join(", ")] : moves) {
        resent++;
        expect(await send(fieldsIn(advice)), refusal).toBe("");
      }
    }),
    400,
  );
  expect(resent).toBeGreaterThan(100);
});

test("quick_edit suggests no place that the rest of the edit would fail at", async () => {
  const p = project({ f: 'q\nsay("a")\n' });
  expect(await refusalIfAny(p.quick("f", { start: 2, end: 0, expectedStartLine: "q", lines: ["x"] }))).toContain(
    "Send start: 1, end: 1.",
  );
  const escaped = { start: 1, expectedStartLine: 'say(\\"a\\")', lines: ['say(\\"b\\")'] };
  expect(await refusalIfAny(p.quick("f", escaped))).toContain('Close lines:\n2:say("a")');
});

test("the read that edit asks for shows text that only begins like a PDF", async () => {
  const p = project({ f: "%PDF-1.4\nb\n" });
  const refusal = await refusalIfAny(p.splices("f", "0".repeat(16), [{ startLine: 2, deleteCount: 1 }]));
  expect(await p.read(readCallsIn(refusal)[0])).toContain("\n2:b");
});

test("every line and range that target_edit suggests works on resend", async () => {
  const p = project();
  const op = fc.record({
    type: fc.constantFrom("replace", "delete", "insert_before", "insert_after"),
    target: fc.oneof(fc.constantFrom("a", "aa", "a\na", "\na", " b ", 'say(\\"b'), line.filter(Boolean)),
    line: maybe(number),
    range: maybe(fc.tuple(number, fc.nat(4)).map(([startLine, more]) => ({ startLine, endLine: startLine + more }))),
  });
  const header = { type: "insert_before", target: "top", line: 1, lines: ["1", "2"] };
  let resent = 0;
  await holds(
    fc.asyncProperty(file, op, fc.boolean(), async (content, aim, shifted) => {
      const text = { replace: { replacement: "new" }, delete: {} }[aim.type] ?? { lines: ["new"] };
      const send = (fields) => {
        p.put(FILE, `top\n${content}`);
        return refusalIfAny(p.target(FILE, ...(shifted ? [header] : []), { ...aim, ...text, ...fields }));
      };
      const refusal = await send({});
      for (const choice of /Send ((?:line|range): .*)/.exec(refusal)?.[1].split(", or ") ?? []) {
        const dropped = choice.includes("no range") ? { range: undefined } : {};
        for (const option of choice.split(" or ").filter((part) => /\d/.test(part))) {
          resent++;
          expect(await send({ ...fieldsIn(option.replace(/^\d/, "line: $&")), ...dropped }), refusal).toBe("");
        }
      }
    }),
    500,
  );
  expect(resent).toBeGreaterThan(100);
});

test("a refusal for unseen lines is enough, and has no line that was seen already", async () => {
  const p = project();
  const content = "x\n".repeat(30);
  const splices = fc.uniqueArray(fc.tuple(fc.nat(5), fc.nat(4)), { selector: ([slot]) => slot, minLength: 1 });
  const rows = (text) => [...text.matchAll(/^(\d+):/gm)].map((match) => match[1]);
  let resent = 0;
  await holds(
    fc.asyncProperty(splices, fc.array(fc.tuple(fc.nat(29), number), { minLength: 1 }), async (picks, windows) => {
      p.put(FILE, content);
      p.engine.branch = new Map();
      const shown = await p.read(FILE, { ranges: windows.map(([at, length]) => `${at + 1}+${length}`).join() });
      const edits = picks.map(([slot, deleteCount]) => ({ startLine: 5 * slot + 1, deleteCount, newLines: ["new"] }));
      const refusal = await refusalIfAny(p.splices(FILE, tagIn(shown), edits));
      if (!refusal) return;
      resent++;
      expect(rows(refusal).filter((row) => rows(shown).includes(row))).toEqual([]);
      await p.splices(FILE, tagIn(shown), edits);
    }),
    100,
  );
  expect(resent).toBeGreaterThan(30);
});
