import { clip } from "../messages/words.ts";
import type { Splice } from "../text/change.ts";
import type { Document } from "../text/document.ts";

const DROPPED_LINES = 5;
const COMMENT = /(?:^|[\s{(])(?:\/\/+|#+|\/\*+|<!--|--|;+|%+|^\s*\*|^\s*[[(](?=\.\.\.|…)|^\s*(?=(?:\.\.\.|…) ))(.*)/;
const ELLIPSIS = /\.\.\.|…/;
/** Beside an ellipsis, one of these is enough. */
const HINT =
  /\b(rest|remain\w*|existing|unchanged|same|previous|others?|omitted|original|keep|kept|more|etc|snip\w*|truncated|as before)\b/i;
const PHRASES = [
  /^\W*(\.\.\.|…)/,
  /\b(rest|remainder|remaining|existing|previous|other|original|everything else)\b.{0,50}\b(unchanged|(the|stays?) same|as before|as is|omitted|here)\W*$/i,
  /^\W*(the )?(rest|remainder) of (the |this )?(code|file|function|method|class|implementation|component|module)\b/i,
  /^\W*(unchanged|same as before|(keep (the )?)?(existing|original) (code|implementation|logic|body)|(code )?omitted for brevity)\W*$/i,
];

function isPlaceholder(line: string, index: number, lines: readonly string[]): boolean {
  if (/^\s+(\.\.\.|…)\s*$/.test(line)) {
    // As a whole body, it is a stub.
    const isSibling = (other = ""): boolean => other.search(/\S/) === line.search(/\S/) && !/("""|''')\s*$/.test(other);
    return isSibling(lines[index - 1]) || isSibling(lines[index + 1]) || /\{\s*$/.test(lines[index - 1] ?? "");
  }
  const words = COMMENT.exec(line.slice(0, 200))?.[1];
  if (words === undefined) return false;
  return (ELLIPSIS.test(words) && HINT.test(words)) || PHRASES.some((phrase) => phrase.test(words));
}

/** Refuses new lines in which a comment stands for code that the model meant to keep. */
export function refusePlaceholder(document: Document, { startLine, deleteCount, newLines }: Splice): void {
  const comments = deleteCount < DROPPED_LINES ? [] : newLines.filter(isPlaceholder);
  if (comments.length === 0) return;
  const old = document.lines([startLine, startLine + deleteCount - 1]).map((line) => line.trim());
  const added = comments.find((line) => !old.includes(line.trim()));
  const kept = new Set(newLines.map((line) => line.trim()));
  const dropped = old.filter((line) => line !== "" && !kept.has(line)).length;
  if (added && dropped >= DROPPED_LINES)
    throw new Error(
      `the new text drops ${dropped} lines, and ${JSON.stringify(clip(added.trim(), 60))} would be written as it is. Send edits for just the lines that change. If those lines should go, quote them in oldText.`,
    );
}
