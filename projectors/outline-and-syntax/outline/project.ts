import { clip, count, type Input, type Projection } from "../../../core/api.ts";
import { languageOf } from "../languages.ts";
import { declarationsOf } from "./declarations.ts";
import { sectionsOf } from "./markdown.ts";
import { findSymbol, NAME_LENGTH } from "./symbols.ts";
import type { Declaration, Declared, OutlineBounds } from "./types.ts";

/** To say that fewer rows were left out costs more than to show them. */
const ROWS_PER_NOTICE = 5;
/** Roughly where a model's tokenizer cuts code. */
const TOKEN = /[A-Z]?[a-z]+|[A-Z]{1,4}|\d{1,3}|[^\w\s]+\n*|\n+| +(?=\d)/g;

type Request = Pick<Input<OutlineBounds>, "name" | "part" | "bounds">;

/** The entry for a child process. */
export default async function isolated(input: Input<OutlineBounds>): Promise<Projection> {
  return outline(input, await input.text());
}

/** Answers `outline`, `outline=all` and `symbol=NAME`. */
export async function outline({ name, part, bounds }: Request, content: string): Promise<Projection> {
  const language = languageOf(name)!;
  const text = content.replaceAll("\r\n", "\n");
  const lines = text.replace(/\n$/, "").split("\n");
  const declared: Declared =
    language === "markdown" ? { declarations: sectionsOf(lines) } : await declarationsOf(language, text, bounds.depth);
  if (part!.startsWith("symbol="))
    return { lines: findSymbol(declared, part!.slice("symbol=".length), bounds.candidates) };

  const { declarations: all, unparsed } = declared;
  const doubt = unparsed ? `, maybe incomplete: ${unparsed} did not parse` : "";
  const kind = `outline of ${count(lines.length, "line")}${doubt}`;
  if (all.length === 0) return { kind, text: `No ${language === "markdown" ? "headings" : "declarations"} found.` };
  if (part === "outline=all") return { kind, text: all.map(rowOf).join("\n") };

  const listed = all.filter(({ minor }) => !minor);
  const major = listed.length > 0 && all.length - listed.length > ROWS_PER_NOTICE ? listed : all;
  const shown = lines.length > bounds.wholeLines ? longest(major, (tokensIn(text) * bounds.percent) / 100) : major;
  const omitted = { what: count(all.length - shown.length, "short declaration"), part: "outline=all" };
  return { kind, text: shown.map(rowOf).join("\n"), omissions: shown.length < all.length ? [omitted] : [] };
}

function rowOf({ path, label, first, last }: Declaration): string {
  return `${" ".repeat(path.length - 1)}${first}${last > first ? `-${last}` : ""} ${clip(label, NAME_LENGTH)}`;
}

/** As many as fit, in their order. None is longer than the one that holds it, so no row loses its parent. */
function longest(declarations: readonly Declaration[], budget: number): Declaration[] {
  const kept = new Set<Declaration>();
  for (const declaration of declarations.toSorted((a, b) => b.last - b.first - (a.last - a.first))) {
    budget -= tokensIn(`${rowOf(declaration)}\n`);
    if (budget < 0 && kept.size > 0) break;
    kept.add(declaration);
  }
  return declarations.filter((declaration) => kept.has(declaration));
}

function tokensIn(text: string): number {
  let tokens = 0;
  while (TOKEN.test(text)) tokens++;
  return tokens;
}
