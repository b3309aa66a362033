// A program as a tree of statements, in languages that close their blocks with brackets or with words.
import type { Random } from "../random.ts";

export interface Statement {
  /** Only a function has one. */
  readonly name?: string;
  readonly head: string;
  readonly body?: Statement[];
  /** The line that opens a second body. */
  readonly turn?: string;
  readonly other?: Statement[];
  readonly closer?: string;
}

type Form = readonly [head: string, closer: string, turn?: string];

export interface Language {
  readonly extension: string;
  readonly comment: string;
  readonly func: Form;
  readonly blocks: readonly Form[];
  /** The first has a word of its own. The others repeat, and some hold what looks like a closer. */
  readonly simple: readonly string[];
}

/** `@` stands for a word that no other line has. */
export const LANGUAGES: readonly Language[] = [
  {
    extension: "js",
    comment: "// About it.",
    func: ["function @(a) {", "}"],
    blocks: [
      ["if (@) {", "}"],
      ["if (@) {", "}", "} else {"],
      ["try { // @", "}", "} catch (error) {"],
      ["on(@, (b) => {", "});"],
    ],
    simple: ["call(@, 1);", "return a;", 'say("}");', "go(); // {"],
  },
  {
    extension: "sh",
    comment: "# About it.",
    func: ["@() {", "}"],
    blocks: [
      ["if test -f @; then", "fi"],
      ["if test -d @; then", "fi", "else"],
      ["for a in @; do", "done"],
    ],
    simple: ["echo @ 1", "return 0", 'echo "fi"', "echo done"],
  },
  {
    extension: "rb",
    comment: "# About it.",
    func: ["def @(a)", "end"],
    blocks: [
      ["if ok(@)", "end"],
      ["if ok(@)", "end", "else"],
      ["@.each do |b|", "end"],
    ],
    simple: ["call(@, 1)", "return a", 'say("end")', "go if a"],
  },
];

export class Programmer {
  readonly language: Language;
  private readonly random: Random;
  private made = 0;

  constructor(random: Random, language = random.pick(LANGUAGES)) {
    this.random = random;
    this.language = language;
  }

  func(): Statement {
    const name = this.word();
    const [head, closer] = this.language.func;
    return { name, head: head.replace("@", name), closer, body: this.body(1) };
  }

  statement(depth: number): Statement {
    const { random, language } = this;
    if (depth > 3 || random.chance(65))
      return { head: language.simple[random.chance(60) ? 0 : random.below(4)]!.replace("@", this.word()) };
    const [head, closer, turn] = random.pick(language.blocks);
    const [body, other] = [this.body(depth + 1), turn ? this.body(depth + 1) : undefined];
    return { head: head.replace("@", this.word()), closer, turn, body, other };
  }

  linesOf(statements: readonly Statement[], depth = 0): string[] {
    return statements.flatMap(({ name, head, body = [], turn, other = [], closer }) => {
      const own = (text: string | undefined): string[] => (text ? ["  ".repeat(depth) + text] : []);
      const bodies = [...this.linesOf(body, depth + 1), ...own(turn), ...this.linesOf(other, depth + 1)];
      const lines = [...own(head), ...bodies, ...own(closer)];
      return name ? [this.language.comment, ...lines, ""] : lines;
    });
  }

  private body(depth: number): Statement[] {
    return this.random.several(1, 4, () => this.statement(depth));
  }

  private word(): string {
    return `item${++this.made}_`;
  }
}

export interface Position {
  readonly statement: Statement;
  readonly list: Statement[];
  readonly depth: number;
}

export function positionsIn(list: Statement[], depth = 0): Position[] {
  return list.flatMap((statement) => [
    { statement, list, depth },
    ...[statement.body, statement.other].flatMap((inner) => positionsIn(inner ?? [], depth + 1)),
  ]);
}
