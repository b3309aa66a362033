import { clip, count, estimateTokens, type Input, type Projection } from "../../../core/api.ts";
import { languageOf } from "../parse/languages.ts";
import { Lines } from "../parse/lines.ts";
import declarationsOf from "./declarations.ts";
import { blocksOf } from "./indentation.ts";
import { lineOfPosition, linesAround } from "./position.ts";
import { entriesNamed } from "./select.ts";
import { type Entry, NAME_LENGTH, Symbols } from "./symbols.ts";
import type { Declaration, OutlineBounds } from "./types.ts";

/** To say that fewer rows were left out costs more than to show them. */
const ROWS_PER_NOTICE = 5;
/** In elements, and in characters. */
const [LONG_LIST, LONG_LINE] = [50, 500];

export interface Request extends Pick<Input<OutlineBounds>, "name" | "part" | "bounds"> {
  readonly text: string | Input["text"];
}

/** Answers `outline`, `outline=all`, `LINE:COLUMN` and names. The request may be the input itself. */
export default async function project(request: Request): Promise<Projection> {
  const { name, part = "", bounds } = request;
  const text = (typeof request.text === "string" ? request.text : await request.text()).replaceAll("\r\n", "\n");
  const language = languageOf(name, text);
  const { depth, wholeLines, percent } = bounds;
  const declared = language
    ? await declarationsOf({ language, text, depth, toward: part })
    : blocksOf(new Lines(text), depth, /\.sql$/i.test(name));
  const lineCount = text.replace(/\n$/, "").split("\n").length;
  const line = lineOfPosition(part);
  // Core says so if the line is past the end.
  if (line) return { lines: [line > lineCount + 1 ? [line, line] : linesAround(declared.declarations, line, bounds)] };
  if (!/^outline(=all)?$/.test(part)) {
    const symbols = new Symbols(declared);
    const entries = entriesNamed(symbols, part, bounds.candidates);
    return (
      entries && (withinLines(entries, symbols, text) ?? { lines: entries.map(({ first, last }) => [first, last]) })
    );
  }

  const { declarations: all, unparsed, summary } = declared;
  const doubt = unparsed ? `, maybe incomplete: ${unparsed} did not parse` : "";
  const kind = `outline of ${count(lineCount, "line")}${language ? doubt : ", by indentation"}`;
  if (all.length === 0 && !summary)
    return { kind, text: `No ${language === "markdown" ? "headings" : "declarations"} found.` };

  let shown = all;
  if (part === "outline") {
    const listed = withoutLongLists(all).filter(({ minor }) => !minor);
    if (listed.length > 0 && all.length - listed.length > ROWS_PER_NOTICE) shown = listed;
    if (lineCount > wholeLines || shown.length > wholeLines)
      shown = longest(shown, (estimateTokens(text) * percent) / 100);
  }
  const omitted = { what: count(all.length - shown.length, "short declaration"), part: "outline=all" };
  return {
    kind,
    text: [...(summary ? [summary] : []), ...shown.map(rowOf)].join("\n"),
    numbers: [...(summary ? [[]] : []), ...shown.map(({ first, last }) => (last > first ? [first, last] : [first]))],
    omissions: shown.length < all.length ? [omitted] : [],
  };
}

/** Members of JSON alone, where their lines would be mostly other text. */
function withinLines(entries: readonly Entry[], symbols: Symbols, text: string): Projection {
  const lines = new Lines(text);
  const isSmallShare = ({ first, last, span }: Entry): boolean =>
    span !== undefined && lines.startOf(last + 1) - lines.startOf(first) - (span[1] - span[0]) > LONG_LINE;
  if (!entries.every(({ span }) => span) || !entries.some(isSmallShare)) return undefined;
  let row = 1;
  const pieces = entries.map((entry) => {
    const { span, first, last } = entry;
    const rows = [row, row + last - first] as const;
    row = rows[1] + 1;
    return { name: symbols.placeOf(entry), text: text.slice(...span!), rows };
  });
  return { kind: `part of line ${entries[0]!.first}`, text: pieces.map(({ text }) => text).join("\n"), pieces };
}

/** The first element of a long list shows what the others are like. */
function withoutLongLists(declarations: readonly Declaration[]): Declaration[] {
  const listOf = ({ path }: Declaration): string => JSON.stringify(path.slice(0, -1));
  const lists = Map.groupBy(
    declarations.filter(({ element }) => element),
    listOf,
  );
  let hiddenDepth = Infinity;
  return declarations.filter((declaration) => {
    if (declaration.path.length > hiddenDepth) return false;
    const list = declaration.element ? lists.get(listOf(declaration))! : [];
    hiddenDepth = list.length > LONG_LIST && list[0] !== declaration ? declaration.path.length : Infinity;
    return hiddenDepth === Infinity;
  });
}

function rowOf({ path, label, first, last }: Declaration): string {
  return `${" ".repeat(path.length - 1)}${first}${last > first ? `-${last}` : ""} ${clip(label, NAME_LENGTH)}`;
}

/** As many as fit, in their order. None is longer than the one that holds it, so no row loses its parent. */
function longest(declarations: readonly Declaration[], budget: number): Declaration[] {
  const kept = new Set<Declaration>();
  const byLength = (a: Declaration, b: Declaration): number =>
    b.last - b.first - (a.last - a.first) || a.path.length - b.path.length;
  for (const declaration of declarations.toSorted(byLength)) {
    budget -= estimateTokens(`${rowOf(declaration)}\n`);
    if (budget < 0 && kept.size > 0) break;
    kept.add(declaration);
  }
  return declarations.filter((declaration) => kept.has(declaration));
}
