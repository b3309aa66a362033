import { applyCuts, type Cut, LEGACY, newLine, saved, type Text } from "./naive.ts";
import type { Random } from "./random.ts";

const COMMON = ["}", "", "  return x;", "if (x) {", "\t}", "x", "$& $1"];
const ENCODINGS = ["utf-16le", "utf-16be", ...Object.keys(LEGACY)];

/** Writes files full of repeated lines, and changes them as other programs would. */
export class Author {
  readonly encoding: string;
  private readonly random: Random;
  private readonly repeated: readonly string[];
  private readonly uniquePercent: number;
  private written = 0;

  constructor(random: Random) {
    this.random = random;
    this.encoding = random.chance(60) ? "utf-8" : random.pick(ENCODINGS);
    const foreign = LEGACY[this.encoding] ? Object.keys(LEGACY[this.encoding]!) : ["é😀", "a\u2028b\u0085c"];
    this.repeated = random.several(2, 7, () => random.pick([...COMMON, ...foreign]));
    this.uniquePercent = random.pick([0, 10, 30, 60]);
  }

  /** Text that no line has yet. */
  word(): string {
    return `w${++this.written}_`;
  }

  lines(least: number, most: number): string[] {
    const { random } = this;
    return random.several(least, most, () =>
      random.chance(this.uniquePercent) ? this.word() : random.pick(this.repeated),
    );
  }

  file(): Text {
    const { random, encoding } = this;
    const endings = random.pick([["\n"], ["\r\n"], ["\n", "\r\n"]]);
    return saved({
      lines: this.lines(0, random.pick([4, 20, 60])).map((text) => newLine(text, random.pick(endings))),
      bom: encoding.startsWith("utf-16") || (encoding === "utf-8" && random.chance(30)),
      finalNewline: random.chance(70),
      encoding,
    });
  }

  change(text: Text): Text {
    const { random } = this;
    const { lines } = text;
    const at = random.below(lines.length + 1);
    const block = lines.slice(at, at + 1 + random.below(5));
    const copy = block.map((line) => line.text);
    const apply = (...cuts: Cut[]): Text => applyCuts(text, cuts);
    const changes: Record<string, () => Text> = {
      insert: () => apply({ at, count: 0, texts: this.lines(1, 3) }),
      addHeader: () => apply({ at: 0, count: 0, texts: random.several(1, 3, () => this.word()) }),
      remove: () => apply({ at, count: block.length, texts: [] }),
      rewrite: () => apply({ at, count: block.length, texts: [this.word()] }),
      paste: () => apply({ at: random.below(lines.length + 1), count: 0, texts: copy }),
      pasteAndAlterOriginal: () =>
        applyCuts(apply({ at: random.pick([at + block.length, lines.length]), count: 0, texts: copy }), [
          { at: at + random.below(block.length), count: Math.min(1, block.length), texts: [this.word()] },
        ]),
      format: () =>
        apply(...lines.flatMap((_, at) => (random.chance(10) ? [{ at, count: 1, texts: [this.word()] }] : []))),
      move: () => {
        const rest = lines.toSpliced(at, block.length);
        return { ...text, lines: rest.toSpliced(random.below(rest.length + 1), 0, ...block) };
      },
      convertEndings: () => {
        const ending = random.pick(["\n", "\r\n"]);
        return { ...text, lines: lines.map((line) => ({ ...line, ending })) };
      },
    };
    return saved(random.pick(Object.values(changes))());
  }
}
