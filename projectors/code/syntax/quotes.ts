// The lines that begin inside a string, by a look at quotes alone: for YAML, and wherever there is no grammar.
import type { Document, Range } from "../../../core/api.ts";

/** A string that is never closed lasts to the end, so no text is searched twice. */
const upTo = (closer: string): string => String.raw`[\s\S]*?(?:${closer}|(?![\s\S]))`;
const quoted = (quote: string): string => String.raw`${quote}[^${quote}\\]*(?:\\[\s\S][^${quote}\\]*)*${quote}?`;

const COMMENTS = String.raw`(?<comment>(?<!\S)(?:\/\/|#|--|;|%).*|(?<!\S)\/\*${upTo(String.raw`\*\/`)})`;
const PREFORMATTED = String.raw`<(?<element>pre|textarea)\b${upTo(String.raw`<\/\k<element>`)}`;
const STRINGS = [
  String.raw`<<[-~<]?(?: ?["']|\\| (?=EO))?(?<word>[A-Z_]\w*)["']?${upTo(String.raw`^[ \t]*\k<word>\b`)}`,
  `"""${upTo('"""')}`,
  `'''${upTo("'''")}`,
  String.raw`\[(?<level>=*)\[${upTo(String.raw`\]\k<level>\]|\](?<!=\])`)}`,
  String.raw`(?<!\S)\$(?<tag>\w*)\$(?=\s)${upTo(String.raw`\$\k<tag>\$`)}`,
  `(?:''$|@'$)${upTo("''|^'@")}`,
  quoted('"'),
  quoted("`"),
];
/** In most languages a lone `'` is no string's start, but in these a string in single quotes can span lines. */
const SINGLE_QUOTES = /\.(sql|pl|pm|r|zsh|ksh|fish|sh|bash|rb|php|ps1)$/i;
const MARKUP = /\.(x?html?|xml|svg|vue|svelte|astro|erb|njk|twig|hbs|j2)$/i;
const PROSE = /\.(md|markdown|mdx|txt|rst|adoc|org|tex|csv|tsv|log|json\w?)$/i;
const BLOCK_SCALAR = /^(\s*(?:- +)*)(?:[^\s#].*?: +|--- +)?(?:[&!]\S* +)*[|>][-+\d]{0,2}\s*(?:#.*)?$/;

export function linesInQuotes(name: string, document: Document): Range[] {
  if (PROSE.test(name)) return [];
  if (/\.ya?ml$/i.test(name)) return linesInBlockScalars(document);
  const single = SINGLE_QUOTES.test(name) ? quoted("'") : String.raw`'(?:\\.|[^'\\\n]){0,200}'`;
  const tokens = MARKUP.test(name) ? [PREFORMATTED, quoted("`")] : [COMMENTS, ...STRINGS, single];
  const ranges: Range[] = [];
  for (const { index, 0: token, groups } of document.text.matchAll(new RegExp(tokens.join("|"), "gm"))) {
    if (!groups?.comment && token.includes("\n"))
      ranges.push([document.lineAt(index) + 1, document.lineAt(index + token.length - 1)]);
  }
  return ranges;
}

function linesInBlockScalars(document: Document): Range[] {
  const ranges: Range[] = [];
  for (let line = 1; line <= document.lineCount; line++) {
    const head = document.line(line);
    const lead = head.length < 1000 ? BLOCK_SCALAR.exec(head)?.[1] : undefined;
    if (lead === undefined) continue;
    // Its text lies deeper than its key or, where it has none, than its dash.
    const indent = head.includes(": ") ? lead.length : lead.lastIndexOf("-");
    const isText = (text: string): boolean => text.trim() === "" || text.search(/\S/) > indent;
    const first = line + 1;
    while (line < document.lineCount && isText(document.line(line + 1))) line++;
    ranges.push([first, line]);
  }
  return ranges;
}
