// The lines that begin inside a string, found from quotes alone, wherever there is no grammar.
import type { Document, MultilineString } from "../../../core/api.ts";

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
/** The strings whose common indentation is no part of their value, by their text and what follows it. */
const SHIFTING = /^<<~|"""\s*\.trim(Indent|Margin)\($/;
const SHIFTING_BY_NAME = [
  [/\.(swift|java|exs?|jl)$/i, '"""'],
  [/\.(tf|tfvars|hcl)$/i, "<<-"],
  [/\.nix$/i, "''"],
] as const;

export function stringsByQuotes(name: string, document: Document): MultilineString[] {
  // A block scalar of YAML shifts with its key, and its other strings fold their white space.
  if (PROSE.test(name) || /\.ya?ml$/i.test(name)) return [];
  const { text } = document;
  const single = SINGLE_QUOTES.test(name) ? quoted("'") : String.raw`'(?:\\.|[^'\\\n]){0,200}'`;
  const tokens = MARKUP.test(name) ? [PREFORMATTED, quoted("`")] : [COMMENTS, ...STRINGS, single];
  const opener = SHIFTING_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  const strings: MultilineString[] = [];
  for (const { index, 0: token, groups } of text.matchAll(new RegExp(tokens.join("|"), "gm"))) {
    const end = index + token.length;
    // A quote that is never closed opened no string.
    if (groups?.comment || !token.includes("\n") || (end === text.length && token.endsWith("\n"))) continue;
    const call = /^\s*\.\w+\(/.exec(text.slice(end, end + 100))?.[0] ?? "";
    const shifts = SHIFTING.test(token + call) || (opener !== undefined && token.startsWith(opener));
    strings.push({ lines: [document.lineAt(index) + 1, document.lineAt(end - 1)], shifts });
  }
  return strings;
}
