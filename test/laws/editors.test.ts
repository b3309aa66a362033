import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applyCuts, bytesOf, contentOf, LEGACY } from "../support/naive/naive.ts";
import { project, refusalOf } from "../support/project.ts";
import { holds, lineText, text, textOf, toSplices } from "./arbitraries.ts";

const FILE = "f.txt";
const visible = lineText.map((line) => line.replaceAll("\r", ""));

/** One cut as each editor, and each shape of `edit`, would be sent it. Lines start with their unique index. */
const senders = {
  tagged: async (p, _, cut) => p.splices(FILE, await p.tag(FILE), toSplices([cut])),
  script: async (p, _, { at, count, texts }) => {
    const span = `${at + 1}.=${at + count}`;
    const rows = texts.length ? [`PUT ${span}:`, ...texts.map((line) => `+${line}`)] : [`CUT ${span}`];
    return p.call("edit", { script: [`[${FILE}#${await p.tag(FILE)}]`, ...rows].join("\n") });
  },
  line: (p, old, { at, count, texts }) =>
    p.quick(FILE, { start: at + 1, end: at + count, expectedStartLine: old[0], lines: texts }),
  target: (p, old, { texts }) =>
    p.target(FILE, { type: "replace", target: old.join("\n"), replacement: texts.join("\n") }),
  oldText: (p, old, { texts }) =>
    p.call("edit", { path: FILE, edits: [{ oldText: old.join("\r\n"), newText: texts.join("\r\n") }] }),
};

const encoded = fc.constantFrom("utf-8", "utf-16le", "utf-16be", ...Object.keys(LEGACY)).chain((encoding) => {
  const legacy = LEGACY[encoding];
  const line = legacy ? fc.string({ unit: fc.constantFrom("a", "\\", ...Object.keys(legacy)), maxLength: 3 }) : visible;
  return fc.record({
    start: textOf(line).map((start) => ({
      ...start,
      encoding,
      bom: encoding === "utf-8" ? start.bom : !legacy,
      lines: start.lines.map((held, index) => ({ ...held, text: `<${index}>${held.text}` })),
    })),
    texts: fc.array(
      line.map((held) => `new${held}`),
      { minLength: 1, maxLength: 3 },
    ),
  });
});

test.each(Object.keys(senders))("%s changes its lines alone, in any encoding, and undo takes it back", async (name) => {
  const plain = project();
  const byEncoding = Object.fromEntries(
    Object.keys(LEGACY).map((encoding) => [encoding, project({}, { encodings: { "*.txt": encoding } })]),
  );
  await holds(
    fc.asyncProperty(encoded, fc.nat(), fc.nat(), async ({ start, texts }, first, length) => {
      fc.pre(start.lines.length > 0);
      const p = byEncoding[start.encoding] ?? plain;
      const at = first % start.lines.length;
      const cut = { at, count: 1 + (length % (start.lines.length - at)), texts };
      const old = start.lines.slice(at, at + cut.count).map((line) => line.text);
      p.put(FILE, bytesOf(start));
      await senders[name](p, old, cut);
      expect(p.bytes(FILE)).toEqual(bytesOf(applyCuts(start, [cut])));
      await p.engine.undo();
      expect(p.bytes(FILE)).toEqual(bytesOf(start));
    }),
    80,
  );
});

test.each(["utf-8", "utf-16le", ...Object.keys(LEGACY)])(
  "any bytes read as %s are kept or refused",
  async (encoding) => {
    const p = project({}, { encodings: { "*.txt": encoding } });
    const bytes = (content) => Buffer.from(content, encoding === "utf-16le" ? encoding : "latin1");
    const refusals = new Set();
    await holds(
      fc.asyncProperty(fc.uint8Array({ maxLength: 4 }), async (noise) => {
        const file = (first) => Buffer.concat([bytes(`${first}\n`), noise]);
        p.put(FILE, file("old"));
        const refused = await p.quick(FILE, { start: 1, expectedStartLine: "old", lines: ["new"] }).then(
          () => false,
          (error) => expect(error.message).toMatch(/it is (not|binary)/) && true,
        );
        refusals.add(refused);
        expect(p.bytes(FILE)).toEqual(file(refused ? "old" : "new"));
      }),
      150,
    );
    expect(refusals.size).toBe(2);
  },
);

test("target_edit makes its ops one after another, as plain string operations would", async () => {
  const p = project();
  const snippet = fc.string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 3 });
  const op = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 6 }), snippet);
  await holds(
    fc.asyncProperty(textOf(visible), fc.array(op, { minLength: 1, maxLength: 3 }), async (start, picks) => {
      const lf = (content) => content.replaceAll("\r\n", "\n").replace(/^\uFEFF/, "");
      let [expected, unique] = [lf(contentOf(start)), true];
      const ops = picks.map(([from, length, replacement]) => {
        const characters = [...expected];
        const target = characters
          .slice(from % characters.length)
          .slice(0, length)
          .join("");
        unique &&= target !== "" && expected.indexOf(target) === expected.lastIndexOf(target);
        expected = expected.replace(target, () => replacement);
        return { type: "replace", target, replacement };
      });
      fc.pre(!unique || expected !== lf(contentOf(start)));
      p.put(FILE, contentOf(start));
      if (unique) await p.target(FILE, ...ops);
      else await refusalOf(p.target(FILE, ...ops));
      expect(unique ? lf(p.get(FILE)) : p.get(FILE)).toBe(unique ? expected : contentOf(start));
    }),
    400,
  );
});

test("a match by trim leaves the file's indentation as it was", async () => {
  const p = project();
  const unit = fc.constantFrom("\t", "  ", "    ");
  const depths = fc.array(fc.nat(3), { minLength: 1, maxLength: 4 });
  await holds(
    fc.asyncProperty(depths, unit, unit, fc.nat(2), async (levels, inFile, sent, shift) => {
      const block = (word, indent, deeper) => levels.map((level, at) => `${indent.repeat(level + deeper)}${word}${at}`);
      p.put(FILE, `${block("old", inFile, shift).join("\n")}\n`);
      const [target, replacement] = ["old", "new"].map((word) => block(word, sent, 0).join("\n"));
      await p.target(FILE, { type: "replace", target, replacement, matchMode: "trim" });
      expect(p.get(FILE)).toBe(`${block("new", inFile, shift).join("\n")}\n`);
    }),
    150,
  );
});

test("a call with one value spoilt is refused with nothing written, or writes what the sound call does", async () => {
  const p = project();
  const content = "a\r\nb\nc";
  p.put(FILE, content);
  const tag = await p.tag(FILE);
  const calls = [
    ["edit", { files: [{ path: FILE, tag, edits: [{ startLine: 2, deleteCount: 1, newLines: ["B"] }] }] }],
    ["edit", { path: FILE, edits: [{ oldText: "b", newText: "B" }] }],
    ["quick_edit", { path: FILE, edits: [{ start: 2, end: 2, expectedStartLine: "b", lines: ["B"] }] }],
    ["target_edit", { path: FILE, ops: [{ type: "replace", target: "b", replacement: "B", line: 2 }] }],
  ];
  const junk = [null, "null", "", {}, true, -1, 1.5, 1e300, "\uD800", "[", [null], [[]], { lines: ["x"] }];
  /** Every way to put one piece of junk, a JSON string or a misspelt key in a value. */
  const spoilt = (value) => [
    ...(typeof value === "string" ? junk.filter((item) => !["", "[", "null"].includes(item)) : junk),
    ...(typeof value === "string" ? [] : [JSON.stringify(value)]),
    ...Object.entries(typeof value === "object" ? value : {}).flatMap(([key, held]) => {
      if (Array.isArray(value)) return spoilt(held).map((item) => value.with(key, item));
      const { [key]: _, ...rest } = value;
      // With no newLines, a splice is a deletion.
      const items = spoilt(held).filter((item) => key !== "newLines" || item !== null);
      return [{ ...rest, [`${key}2x`]: held }, ...items.map((item) => ({ ...value, [key]: item }))];
    }),
  ];
  for (const [tool, sound] of calls) {
    for (const args of spoilt(sound)) {
      p.put(FILE, content);
      const refusal = await p.call(tool, args).then(
        () => undefined,
        (error) => error.message,
      );
      expect(p.get(FILE), JSON.stringify(args)).toBe(refusal ? content : "a\r\nB\nc");
      if (refusal)
        expect(refusal, JSON.stringify(args)).toMatch(/^Nothing written\. (?!\w+ failed|.*Cannot read prop)/);
    }
  }
});

test("arguments of any shape get a refusal in words, and change nothing", async () => {
  const p = project();
  const key = fc.constantFrom(
    "files",
    "edits",
    "ops",
    "tag",
    "script",
    "oldText",
    "start",
    "lines",
    "type",
    "__proto__",
  );
  const args = fc.oneof(
    fc.jsonValue(),
    fc.dictionary(key, fc.jsonValue()).map((rest) => ({ ...rest, path: FILE })),
  );
  await holds(
    fc.asyncProperty(text, fc.constantFrom("edit", "quick_edit", "target_edit"), args, async (start, tool, sent) => {
      p.put(FILE, contentOf(start));
      expect(await refusalOf(p.call(tool, sent))).toMatch(/^Nothing written\. (?!\w+ failed|.*Cannot read prop)/);
      expect(p.get(FILE)).toBe(contentOf(start));
    }),
    500,
  );
});
