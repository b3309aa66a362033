// Whole lines that come or go can leave a list's members without a comma between them, or with one too many.
import { createScanner } from "jsonc-parser";
import type { Replacement, Span } from "../../../core/api.ts";
import { codeOf } from "../parse/component.ts";
import type { Grammar, Language } from "../parse/languages.ts";
import { Lines } from "../parse/lines.ts";
import { damageIn, type Parsed, parse } from "../parse/parser.ts";
import { TOKEN } from "./data/toml.ts";
import { LISTS } from "./rules/rule.ts";

export interface Seams {
  readonly language: Language;
  readonly before: string;
  readonly after: string;
  /** The changed lines of `after`, in order. */
  readonly changed: readonly Span[];
}

const HOLDERS = [...LISTS, "enum_body_declarations"];

interface Token {
  readonly char: string;
  readonly start: number;
  readonly end: number;
}

/** The repairs to `after`. They touch only separators, and only at the changed lines. */
export default async function repairCommas(seams: Seams): Promise<Replacement[]> {
  if (seams.language === "json") return repairData(seams, tokensOfJson);
  if (seams.language === "toml") return repairData(seams, tokensOfToml);
  const { grammar, code } = codeOf(seams.language as Grammar, seams.after);
  return repairCode(grammar, code, seams.changed.flat());
}

function repairData(
  { language, before, after, changed }: Seams,
  tokensOf: (text: string) => Iterable<Token>,
): Replacement[] {
  const isTrailing = (left: Token, right: Token): boolean => left.char === "," && "}]".includes(right.char);
  let keepsTrailing = false;
  for (const [left, right] of neighboursIn(tokensOf(before))) keepsTrailing ||= isTrailing(left, right);
  const pending = changed.toReversed();
  const repairs: Replacement[] = [];
  for (const [left, right] of neighboursIn(tokensOf(after))) {
    while (pending.length > 0 && pending.at(-1)![1] < left.end) pending.pop();
    if (pending.length === 0) break;
    const [from, to] = pending.at(-1)!;
    if (from > right.start) continue;
    const gap = after.slice(left.end, right.start);
    // Within the changed lines, only a member that left its separator behind is ours to mend.
    const isSeam = left.end <= from || to <= right.start;
    if (!"{[,:=".includes(left.char) && !"}],:=".includes(right.char)) {
      if (isSeam) repairs.push({ from: left.end, to: left.end, text: "," });
    } else if (isTrailing(left, right) && (!keepsTrailing || (language === "toml" && !gap.includes("\n"))))
      repairs.push({ from: left.start, to: left.end + Number(/^ +$/.test(gap)), text: "" });
    else if ("{[,".includes(left.char) && right.char === ",")
      repairs.push({ from: right.start, to: right.end, text: gap.includes("\n") ? " " : "" });
  }
  return repairs;
}

/** Each two tokens in a row, inside the outermost brackets. */
function* neighboursIn(tokens: Iterable<Token>): Generator<[Token, Token]> {
  let [left, depth]: [Token | undefined, number] = [undefined, 0];
  for (const right of tokens) {
    if (depth > 0) yield [left!, right];
    depth += "{[".includes(right.char) ? 1 : "}]".includes(right.char) ? -1 : 0;
    left = right;
  }
}

function* tokensOfJson(text: string): Iterable<Token> {
  const scanner = createScanner(text, true);
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan())
    yield { char: text[scanner.getTokenOffset()]!, start: scanner.getTokenOffset(), end: scanner.getPosition() };
}

function* tokensOfToml(text: string): Iterable<Token> {
  for (const { 0: token, index } of text.matchAll(TOKEN))
    if (!"#\n".includes(token[0]!)) yield { char: token[0]!, start: index, end: index + token.length };
}

/** Tries separators at the seams, and keeps those that join a list and leave less of the text unparsed. */
async function repairCode(grammar: Grammar, code: string, offsets: readonly number[]): Promise<Replacement[]> {
  const repairs: Replacement[] = [];
  let best = await parse(grammar, code);
  try {
    const lines = new Lines(best.text);
    const ends = [...new Set(offsets.map((seam) => endOfCodeBefore(seam, best, lines)))].sort((a, b) => b - a);
    for (const attempt of attemptsAt(ends, code, grammar)) {
      if (!best.tree.rootNode.hasError) break;
      if (attempt.some(({ to }) => repairs.some((repair) => repair.to === to))) continue;
      const text = attempt.reduce((all, { from, to, text }) => all.slice(0, from) + text + all.slice(to), best.text);
      const tried = await parse(grammar, text, best);
      const joinsList = ({ from }: Replacement): boolean =>
        HOLDERS.includes(tried.tree.rootNode.descendantForIndex(from, from + 1)?.parent?.type ?? "");
      const helps = attempt.every(joinsList) && damageIn(tried) < damageIn(best);
      (helps ? best : tried).tree.delete();
      if (!helps) continue;
      best = tried;
      repairs.push(...attempt);
    }
    return repairs.sort((a, b) => a.from - b.from);
  } finally {
    best.tree.delete();
  }
}

/** `ends` runs backwards, so that a repair moves none that is still to be tried. */
function* attemptsAt(ends: readonly number[], code: string, grammar: Grammar): Iterable<Replacement[]> {
  const put = (text: string, to: number): Replacement => ({
    from: /[,;]/.test(code[to - 1] ?? "") ? to - 1 : to,
    to,
    text,
  });
  const endingIn = (separator: string): number[] => ends.filter((end) => code[end - 1] === separator);
  if (grammar !== "java") {
    for (const end of ends) if (!/[,;]/.test(code[end - 1] ?? "")) yield [put(",", end)];
    return;
  }
  // A semicolon ends the constants of an enum, so it may have to change places with a comma.
  for (const old of endingIn(";")) for (const now of endingIn(",")) yield [put(",", old), put(";", now)];
  for (const end of ends) for (const separator of ",;") yield [put(separator, end)];
}

function endOfCodeBefore(offset: number, { tree }: Parsed, lines: Lines): number {
  for (let end = lines.trimmed(offset); ; ) {
    let node = end > 0 ? tree.rootNode.descendantForIndex(end - 1, end) : null;
    while (node?.parent?.type.includes("comment")) node = node.parent;
    if (!node?.type.includes("comment")) return end;
    end = lines.trimmed(node.startIndex);
  }
}
