// A text file as a plain list of lines that keep their identity. It must share no code with the product.

export interface Line {
  readonly id: number;
  /** The line that this one was written over, at the same number. */
  readonly replaces?: number;
  readonly text: string;
  /** A last line with no ending holds the one that it would get. */
  readonly ending: string;
}

export interface Text {
  readonly lines: readonly Line[];
  readonly bom: boolean;
  readonly finalNewline: boolean;
  readonly encoding: string;
}

/** Puts `texts` in place of `count` lines from index `at`. */
export interface Cut {
  readonly at: number;
  readonly count: number;
  readonly texts: readonly string[];
}

/** A few characters of each legacy encoding. The double-byte ones end in the byte of a backslash. */
export const LEGACY: Record<string, Record<string, string>> = {
  "windows-1252": { ñ: "\xF1", "€": "\x80" },
  shift_jis: { 表: "\x95\x5C", ソ: "\x83\x5C" },
  gbk: { 乗: "\x81\x5C", 中: "\xD6\xD0" },
};

let lastId = 0;

export const newLine = (text: string, ending: string): Line => ({ id: ++lastId, text, ending });

/** A text never changes, and a conversation asks about the same ones at every step. */
export function remembered<Answer>(ask: (text: Text) => Answer): (text: Text) => Answer {
  const answers = new WeakMap<Text, Answer>();
  return (text) => answers.get(text) ?? answers.set(text, ask(text)).get(text)!;
}

export const contentOf = remembered(({ lines, bom, finalNewline }) => {
  const rows = lines.map(({ text, ending }, index) =>
    finalNewline || index < lines.length - 1 ? text + ending : text,
  );
  return (bom ? "\uFEFF" : "") + rows.join("");
});

/** Undefined if a character does not fit the encoding. */
export const bytesOf = remembered((text): Buffer | undefined => {
  const content = contentOf(text);
  if (text.encoding === "utf-8") return Buffer.from(content);
  if (text.encoding === "utf-16le") return Buffer.from(content, "utf16le");
  if (text.encoding === "utf-16be") return Buffer.from(content, "utf16le").swap16();
  const pieces = [...content].map((character) => (character < "\x80" ? character : LEGACY[text.encoding]![character]));
  return pieces.includes(undefined) ? undefined : Buffer.from(pieces.join(""), "latin1");
});

/** Applies disjoint cuts, all numbered by `before`. */
export function applyCuts(before: Text, cuts: readonly Cut[], finalNewline = before.finalNewline): Text {
  const lines = [...before.lines];
  for (const { at, count, texts } of cuts.toSorted((a, b) => b.at - a.at || b.count - a.count)) {
    const replaced = before.lines.slice(at, at + count);
    const neighbour = replaced.at(-1) ?? before.lines[at - 1] ?? before.lines[0];
    const endingFor = (index: number): string =>
      ((index < texts.length - 1 && replaced[index]) || neighbour)?.ending ?? "\n";
    lines.splice(at, count, ...texts.map((text, index) => newLine(text, endingFor(index))));
  }
  const last = lines.at(-1);
  if (finalNewline || last?.text) return { ...before, lines, finalNewline };
  // With no ending, a blank last line is no line at all. A new one goes; an old one keeps its ending.
  if (last && !before.lines.includes(last)) lines.pop();
  return { ...before, lines, finalNewline: true };
}

/** The text as the next reader of its bytes finds it. */
export function saved(text: Text): Text {
  const last = text.lines.at(-1);
  if (text.finalNewline || !last?.text) return { ...text, finalNewline: true };
  return { ...text, lines: text.lines.with(-1, { ...last, ending: text.lines.at(-2)?.ending ?? "\n" }) };
}

/** Where the lines of a cut in `old` are in `now`, if all are still there and together. A gap is its two neighbours. */
export function placeOf({ at, count }: Cut, old: Text, now: Text): number | undefined {
  const idsOf = ({ lines }: Text): number[] => [-1, ...lines.map((line) => line.id), -2];
  const wanted = count === 0 ? idsOf(old).slice(at, at + 2) : idsOf(old).slice(at + 1, at + 1 + count);
  const ids = idsOf(now);
  const found = ids.indexOf(wanted[0]!);
  if (found < 0 || wanted.some((id, index) => ids[found + index] !== id)) return undefined;
  return count === 0 ? found : found - 1;
}

/**
 * Whether the two versions suggest another history than the real one, so that no reader of them could know better:
 * fewer changes would give the same text, or a line that each holds once is not the same line.
 */
export function misleads(old: Text, now: Text): boolean {
  if (old === now) return false;
  const only = ({ lines }: Text, text: string): Line | undefined => {
    const found = lines.filter((line) => line.text === text);
    return found.length === 1 ? found[0] : undefined;
  };
  const impostor = old.lines.some(({ id, text }) => only(old, text) && (only(now, text)?.id ?? id) !== id);
  return impostor || commonLines(old, now, "text") > commonLines(old, now, "id");
}

/** The length of the longest common subsequence. */
function commonLines(old: Text, now: Text, key: "id" | "text"): number {
  let row: number[] = Array(now.lines.length + 1).fill(0);
  for (const line of old.lines) {
    const next = [0];
    now.lines.forEach((other, at) => {
      next.push(line[key] === other[key] ? row[at]! + 1 : Math.max(row[at + 1]!, next[at]!));
    });
    row = next;
  }
  return row.at(-1)!;
}
