/** A string holds one character a byte. A dictionary is a list of its keys and values in turn. */
export type Operand = number | string | { readonly name: string } | Operand[];

const SPACE = 1;
const DELIMITER = 2;
const KINDS = new Uint8Array(256);
for (const space of "\0\t\n\f\r ") KINDS[space.charCodeAt(0)] = SPACE;
for (const delimiter of "()<>[]{}/%") KINDS[delimiter.charCodeAt(0)] = DELIMITER;

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };
const NUMBER = /[-+]*[\d.]*/y;
const COMMENT = /[^\r\n]*/y;
/** An inline image states no length. Its end is told from the same bytes within it by the plain text that follows. */
const IMAGE_END = /EI(?:$|\s(?:[\s -~]{10}|[\s -~]*$))/g;

/** Reads a content stream, one operator at a time. */
export class Operators {
  /** Those of the operator that `next` gave last. */
  operands: Operand[] = [];
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  next(): string | undefined {
    const text = this.#text;
    const open: Operand[][] = [];
    let list: Operand[] = [];
    this.operands = list;
    while (this.#at < text.length) {
      const char = text[this.#at]!;
      const kind = KINDS[text.charCodeAt(this.#at)];
      if (kind === SPACE) this.#at++;
      else if (kind !== DELIMITER) {
        if ((char >= "0" && char <= "9") || char === "-" || char === "." || char === "+") list.push(this.#number());
        else {
          const word = this.#word();
          if (word === "ID") this.#skipImage();
          if (word !== "true" && word !== "false" && word !== "null") return word;
          list.push({ name: word });
        }
      } else {
        const doubled = text[++this.#at] === char;
        if (char === "(") list.push(this.#string());
        else if (char === "/") list.push({ name: this.#name() });
        else if (char === "%") this.#match(COMMENT);
        else if (char === "<" && !doubled) list.push(this.#hex());
        else if (char === "[" || char === "<") {
          open.push(list);
          list = [];
          open.at(-1)!.push(list);
        } else if (char === "]" || char === ">") list = open.pop() ?? list;
        if (doubled && (char === "<" || char === ">")) this.#at++;
      }
    }
    return undefined;
  }

  #match(pattern: RegExp): string {
    const start = this.#at;
    pattern.lastIndex = start;
    pattern.test(this.#text);
    this.#at = pattern.lastIndex;
    return this.#text.slice(start, this.#at);
  }

  #number(): number {
    const digits = this.#match(NUMBER);
    // Viewers forgive a doubled sign, and a second point.
    return Number(digits) || Number.parseFloat(digits.replace(/^[-+]+/, digits[0]!)) || 0;
  }

  #word(): string {
    const start = this.#at;
    while (KINDS[this.#text.charCodeAt(this.#at)] === 0) this.#at++;
    return this.#text.slice(start, this.#at);
  }

  #name(): string {
    return this.#word().replace(/#([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  }

  #string(): string {
    const text = this.#text;
    const start = this.#at;
    let escaped = false;
    for (let depth = 1; depth > 0 && this.#at < text.length; ) {
      const char = text[this.#at++];
      if (char === "(") depth++;
      else if (char === ")") depth--;
      else if (char === "\\") {
        escaped = true;
        this.#at++;
      }
    }
    const raw = text.slice(start, this.#at - 1);
    if (!escaped) return raw;
    return raw.replace(/\\(?:([0-7]{1,3})|\r\n?|\n|(.))/g, (_, octal, char = "") =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8) & 0xff) : (ESCAPES[char] ?? char),
    );
  }

  #hex(): string {
    const digits = this.#match(/[^>]*>?/y).replace(/[^\da-f]/gi, "");
    return Buffer.from(digits.length % 2 ? `${digits}0` : digits, "hex").toString("latin1");
  }

  #skipImage(): void {
    IMAGE_END.lastIndex = this.#at;
    this.#at = IMAGE_END.exec(this.#text)?.index ?? this.#text.length;
  }
}
