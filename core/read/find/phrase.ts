/** A file's own text, text that a plugin has extracted, or a view of a document. Each is matched more loosely. */
export type Style = "plain" | "typeset" | "markdown";

const BLANK = String.raw`[^\S\n]`;
const WRAP = String.raw`${BLANK}*\n${BLANK}*`;
/** Scripts that wrap between any two characters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const TYPESET: Record<string, string> = { "'": "['‘’]", '"': '["“”]', "-": String.raw`[-‐‑−](?:\n${BLANK}*)?` };
/** What stands before and after words that are stressed, code or a link. */
const OPENING = "[*_`~[]{0,6}";
const CLOSING = String.raw`(?:[*_~\x60]|\]\((?:[^()\n]|\([^()\n]{0,99}\)){0,500}\)){0,6}`;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/**
 * The pattern for a literal phrase. It ignores case unless the phrase has a capital, and a space between words stands
 * for any gap with at most one line break. Unless the text is `plain` it also looks past curly quotes, words hyphenated
 * at a line's end and Markdown's escapes, and in `markdown` past the marks around words.
 */
export function patternOf(phrase: string, style: Style): RegExp {
  const pieces = phrase.replaceAll("\r\n", "\n").match(/\s+|.\p{M}*/gsu)!;
  const source = pieces.map((piece, at) => {
    const next = pieces[at + 1];
    if (piece === " " && at > 0 && next) return `(?:${WRAP}|${BLANK}+)`;
    if (/^\s/.test(piece)) return piece.replaceAll("\n", String.raw`\r?\n`);
    // An accent may be stored joined to its letter, or after it.
    const forms = [...new Set([piece, piece.normalize("NFC"), piece.normalize("NFD")])].map(escapeRegExp);
    const literal = forms.length > 1 ? `(?:${forms.join("|")})` : forms[0]!;
    if (next && UNSPACED.test(piece + next) && !/^\s/.test(next)) return `${literal}(?:${WRAP})?`;
    if (style === "plain") return literal;
    if (/^[!-/:-@[-`{-~]$/.test(piece)) return String.raw`\\?${TYPESET[piece] ?? literal}`;
    return next && /^(\p{L}\p{M}*){2}$/u.test(piece + next) ? String.raw`${literal}(?:-\n${BLANK}*)?` : literal;
  });
  const marked = source.map((pattern, at) =>
    style === "markdown" ? pattern + marksBetween(pieces[at]!, pieces[at + 1]) : pattern,
  );
  return new RegExp(marked.join(""), /\p{Lu}/u.test(phrase) ? "g" : "gi");
}

function marksBetween(piece: string, next: string | undefined): string {
  if (!next) return "";
  if (/^[ ("]$/.test(piece) && next !== " ") return OPENING;
  return /^[ .,;:!?)"']$/.test(next) ? CLOSING : "";
}
