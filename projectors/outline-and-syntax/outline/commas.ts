// Whole lines that come or go can leave a list's members without a comma between them, or with one too many.
import { createScanner } from "jsonc-parser";
import type { Replacement } from "../../../core/api.ts";
import { codeOf } from "../component.ts";
import type { Grammar, Language } from "../languages.ts";
import { Lines } from "../lines.ts";
import { damageIn, type Parsed, parse } from "../parser.ts";
import { LISTS } from "./rules/rule.ts";

export interface Seams {
  readonly language: Language;
  readonly before: string;
  readonly after: string;
  /** Where, in `after`, changed lines meet others. */
  readonly offsets: readonly number[];
}

interface Token {
  readonly char: string;
  readonly start: number;
  readonly end: number;
}

/** The repairs to `after`. They touch only separators, and only at its seams. */
export default async function repairCommas(seams: Seams): Promise<Replacement[]> {
  if (seams.language === "json") return repairJson(seams);
  const { grammar, code } = codeOf(seams.language as Grammar, seams.after);
  return repairCode(grammar, code, seams.offsets);
}

function repairJson({ before, after, offsets }: Seams): Replacement[] {
  const isTrailing = (left: Token, right: Token): boolean => left.char === "," && "}]".includes(right.char);
  const keepsTrailing = [...neighboursIn(before)].some(([left, right]) => isTrailing(left, right));
  const pending = offsets.toSorted((a, b) => b - a);
  const repairs: Replacement[] = [];
  for (const [left, right] of neighboursIn(after)) {
    while (pending.at(-1)! < left.end) pending.pop();
    if (!(pending.at(-1)! <= right.start)) continue;
    if (!"{[,:".includes(left.char) && !"}],:".includes(right.char))
      repairs.push({ from: left.end, to: left.end, text: "," });
    else if (isTrailing(left, right) && !keepsTrailing) repairs.push({ from: left.start, to: left.end, text: "" });
    else if ("{[,".includes(left.char) && right.char === ",")
      repairs.push({ from: right.start, to: right.end, text: " " });
  }
  return repairs;
}

/** Each two tokens in a row, inside the outermost brackets. */
function* neighboursIn(json: string): Generator<[Token, Token]> {
  const scanner = createScanner(json, true);
  let [left, depth]: [Token | undefined, number] = [undefined, 0];
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const right = {
      char: json[scanner.getTokenOffset()]!,
      start: scanner.getTokenOffset(),
      end: scanner.getPosition(),
    };
    if (depth > 0) yield [left!, right];
    depth += "{[".includes(right.char) ? 1 : "}]".includes(right.char) ? -1 : 0;
    left = right;
  }
}

/** Tries a separator at each seam, and keeps one that joins a list and leaves less of the text unparsed. */
async function repairCode(grammar: Grammar, code: string, offsets: readonly number[]): Promise<Replacement[]> {
  const repairs: Replacement[] = [];
  let best = await parse(grammar, code);
  try {
    // From the end, so that a repair moves no seam that is still to come.
    for (const seam of new Set(offsets.toSorted((a, b) => b - a))) {
      if (!best.tree.rootNode.hasError) break;
      const to = endOfCodeBefore(seam, best);
      if (to >= (repairs.at(-1)?.from ?? Infinity)) continue;
      const from = /[,;]/.test(code[to - 1] ?? "") ? to - 1 : to;
      // A semicolon ends the constants of a Java enum.
      for (const text of grammar === "java" ? ",;" : from === to ? "," : "") {
        const tried = await parse(grammar, best.text.slice(0, from) + text + best.text.slice(to), best);
        const holder = tried.tree.rootNode.descendantForIndex(from, from + 1)?.parent?.type ?? "";
        const helps = [...LISTS, "enum_body_declarations"].includes(holder) && damageIn(tried) < damageIn(best);
        (helps ? best : tried).tree.delete();
        if (!helps) continue;
        best = tried;
        repairs.push({ from, to, text });
        break;
      }
    }
    return repairs.reverse();
  } finally {
    best.tree.delete();
  }
}

function endOfCodeBefore(offset: number, { text, tree }: Parsed): number {
  const lines = new Lines(text);
  for (let end = lines.trimmed(offset); ; ) {
    let node = end > 0 ? tree.rootNode.descendantForIndex(end - 1, end) : null;
    while (node?.parent?.type.includes("comment")) node = node.parent;
    if (!node?.type.includes("comment")) return end;
    end = lines.trimmed(node.startIndex);
  }
}
