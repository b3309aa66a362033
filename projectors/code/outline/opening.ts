// A comment that touches a file's first declaration may be about the file instead, and must then stay at the top.
import type { Lines } from "../parse/lines.ts";

/** A line for a tool. It takes only itself, and what lies above it. */
const DIRECTIVE =
  /^#!|^\W*(-\*-|(file|en)?coding ?[:=]|vim?:|frozen_string_literal:|typed:|(pylint|mypy|ruff|flake8|pyright):|type: ignore$|shellcheck |yaml-language-server:|yamllint |schema |@(ts-(no)?check|flow|jsx\w*|(jest|vitest)-environment|format|prettier)\b|<reference |(es|style|ox)lint-(disable(?!-)|env)|(eslint|jshint|globals?) [\w/@-]+ ?(:|,|\*\/)|(biome-ignore-all|deno-lint-ignore-file)\b)/;
/** Words of a licence or a header. They take their whole comment. */
const HEADER =
  /\bcopyright\b|©|\(c\) \d|\bSPDX-|\brights reserved|\bpublic domain|\blicen[sc]ed (under|to)\b|\b(MIT|BSD|ISC|Apache|Mozilla|[AL]?GPL|Public)\b.*\blicen[sc]e|^\W*licen[sc]e\b ?(:|\W*$)|\bpermission is hereby|[@\\](license|preserve|file|fileoverview|module|packageDocumentation|generated)\b|\bdo not edit\b|\bauto-?generated\b|^\W*(this (source )?(file|module|script|program|package|header|library|stylesheet)\b|(authors?|created( by| on)?|file(name)?|module|usage|maintainer) ?:|created by |[\w/-]+\.[a-z]{1,4}\s*($|--? |: |— ))/i;
const DOC_COMMENT = /^(\/\*\*|\/\/\/|---)/;
const CLOSERS: Record<string, string> = { "/*": "*/", "=b": "=end" };

interface Comment {
  readonly marker: string;
  readonly first: number;
  last: number;
}

/** The first line that belongs to a declaration, of those from `first` up to its own `start`. */
export function afterOpening(lines: Lines, first: number, start: number): number {
  const comments = commentsIn(lines, first, start);
  let kept = first;
  for (const [index, comment] of comments.entries()) {
    const texts = lines.all.slice(comment.first - 1, comment.last);
    const directive = texts.findLastIndex((text) => DIRECTIVE.test(text));
    const isHeader =
      texts.some((text) => !DIRECTIVE.test(text) && HEADER.test(text)) ||
      (comment.marker.startsWith("/*") && directive >= 0) ||
      (first === 1 && comment.marker === "/*!") ||
      // The declaration has a doc comment of its own below this one.
      (first === 1 && comments.slice(index + 1).some(({ marker }) => DOC_COMMENT.test(marker)));
    if (isHeader) kept = comment.last + 1;
    else if (directive >= 0) kept = comment.first + directive + 1;
  }
  while (kept < start && lines.indentOf(kept) < 0) kept++;
  return kept;
}

/** Each block comment, and each run of line comments of one style, up to the first decorator. */
function commentsIn(lines: Lines, first: number, start: number): Comment[] {
  const comments: Comment[] = [];
  for (let line = first; line < start; line++) {
    const marker = /^\s*(\/\*[*!]?|\/\/\/?|#(?!\[)|--\[=*\[|---?|=begin)/.exec(lines.line(line))?.[1];
    if (!marker) break;
    const closer = CLOSERS[marker.slice(0, 2)] ?? (marker.endsWith("[") ? marker.slice(2).replaceAll("[", "]") : "");
    if (closer || comments.at(-1)?.marker !== marker) comments.push({ marker, first: line, last: line });
    while (closer && line < start && !lines.line(line).includes(closer)) line++;
    // One that ends on the declaration's own line cannot be parted from it.
    if (line === start) comments.pop();
    else comments.at(-1)!.last = line;
  }
  return comments;
}
