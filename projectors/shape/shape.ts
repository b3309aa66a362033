import { clip, count } from "../../core/api.ts";

const EXAMPLE_KEYS = 3;

/** What the values in one place of a document have in common, such as those under one key of every record. */
export class Shape {
  /** The text broke off inside one of the values. */
  isCut = false;
  /** How many values had each type. */
  private readonly types = new Map<string, number>();
  private readonly members = new Map<string, Shape>();
  private elements: Shape | undefined;
  /** The members past `maxKeys`. */
  private others: Shape | undefined;
  /** Of the longest array or object. */
  private length = 0;
  private readonly maxKeys: number;

  constructor(maxKeys: number) {
    this.maxKeys = maxKeys;
  }

  noteType(type: string): this {
    this.types.set(type, (this.types.get(type) ?? 0) + 1);
    return this;
  }

  noteLength(length: number): void {
    this.length = Math.max(this.length, length);
  }

  element(): Shape {
    this.elements ??= new Shape(this.maxKeys);
    return this.elements;
  }

  member(key: string): Shape {
    if (!this.members.has(key) && this.members.size < this.maxKeys) this.members.set(key, new Shape(this.maxKeys));
    if (!this.members.has(key)) this.others ??= new Shape(this.maxKeys);
    return this.members.get(key) ?? this.others!;
  }

  /** A row for this place, and indented ones for those inside it. A key that some objects lack has a `?`. */
  rows(label: string, indent = ""): string[] {
    return [`${indent}${label && `${label}: `}${this.summary()}`, ...this.innerRows(`${indent} `)];
  }

  private get values(): number {
    return [...this.types.values()].reduce((sum, values) => sum + values, 0);
  }

  private summary(): string {
    const upTo = this.values > 1 ? "up to " : this.isCut ? "at least " : "";
    const describe = (type: string): string => {
      if (type === "array") return this.elements ? `[${upTo}${this.length} × ${this.elements.summary()}]` : "[]";
      if (type !== "object" || !this.others) return type;
      const examples = [...this.members.keys()].slice(0, EXAMPLE_KEYS).map(spell);
      return `object with ${upTo}${count(this.length, "key")}, such as ${examples.join(", ")}`;
    };
    return [...this.types.keys()].map(describe).join("|") || "nothing";
  }

  private innerRows(indent: string): string[] {
    const objects = this.types.get("object") ?? 0;
    const own = this.others
      ? this.others.rows("*", indent)
      : [...this.members].flatMap(([key, shape]) =>
          shape.rows(spell(key) + (shape.values < objects ? "?" : ""), indent),
        );
    return [...own, ...(this.elements?.innerRows(indent) ?? [])];
  }
}

function spell(key: string): string {
  return /^[\p{L}\d_$@-]{1,60}$/u.test(key) ? key : JSON.stringify(clip(key, 60));
}
