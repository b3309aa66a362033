import { clip, count, type Input, type Projection } from "../../../core/api.ts";
import { languageOf } from "../parse/languages.ts";
import declarationsOf from "./declarations.ts";
import { lineOfPosition, linesAround } from "./position.ts";
import { linesOfNames } from "./select.ts";
import { NAME_LENGTH, Symbols } from "./symbols.ts";
import type { Declaration, OutlineBounds } from "./types.ts";

/** To say that fewer rows were left out costs more than to show them. */
const ROWS_PER_NOTICE = 5;
/** Roughly where a model's tokenizer cuts code. */
const TOKEN = /[A-Z]?[a-z]+|[A-Z]{1,4}|\d{1,3}|[^\w\s]+\n*|\n+| +(?=\d)/g;

export interface Request extends Pick<Input<OutlineBounds>, "name" | "part" | "bounds"> {
  readonly text: string | Input["text"];
}

/** Answers `outline`, `outline=all`, `LINE:COLUMN` and names. The request may be the input itself. */
export default async function project(request: Request): Promise<Projection> {
  const { name, part = "", bounds } = request;
  const text = (typeof request.text === "string" ? request.text : await request.text()).replaceAll("\r\n", "\n");
  const language = languageOf(name, text)!;
  const declared = await declarationsOf({ language, text, depth: bounds.depth });
  const lineCount = text.replace(/\n$/, "").split("\n").length;
  const line = lineOfPosition(part);
  // Core says so if the line is past the end.
  if (line) return { lines: [line > lineCount + 1 ? [line, line] : linesAround(declared.declarations, line, bounds)] };
  if (!/^outline(=all)?$/.test(part)) {
    const lines = linesOfNames(new Symbols(declared), part, bounds.candidates);
    return lines && { lines };
  }

  const { declarations: all, unparsed } = declared;
  const doubt = unparsed ? `, maybe incomplete: ${unparsed} did not parse` : "";
  const kind = `outline of ${count(lineCount, "line")}${doubt}`;
  if (all.length === 0) return { kind, text: `No ${language === "markdown" ? "headings" : "declarations"} found.` };
  if (part === "outline=all") return { kind, text: all.map(rowOf).join("\n") };

  const listed = all.filter(({ minor }) => !minor);
  const major = listed.length > 0 && all.length - listed.length > ROWS_PER_NOTICE ? listed : all;
  const shown = lineCount > bounds.wholeLines ? longest(major, (tokensIn(text) * bounds.percent) / 100) : major;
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
