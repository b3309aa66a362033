// Finds the line that closes a block, in any language. Brackets and indentation are two witnesses, which must agree.
import type { Document, Range } from "../../../core/api.ts";
import { depthOf, isBlank } from "./indent.ts";

const BRACKET_CLOSER = /^[}\])]/;
const WORD_CLOSER = /^(end(if|for|foreach|while|case|switch|function|module|def)?|fi|done|esac|<\/[\w.:-]*>)(?![\w-])/;
/** What may stand at a block's own depth without ending it. */
const INSIDE =
  /^(else|elif|elsif|elseif|when|in|case|rescue|ensure|catch|after|then|do|begin|private|protected)\b|^(#|--|\/\/|<!--|\/?>|\))/;
/** How a statement starts, and how its later parts do. */
const SEQUELS = [
  [/^(if|unless|for|while)\b/, /^(else|elif|elsif|elseif)\b/],
  [/^(try|begin)\b/, /^(catch|except|finally|rescue|ensure)\b/],
  [/^do\b/, /^while\b.*;$/],
] as const;
/** Strings and comments that end on their line, and escaped characters. */
const NOT_CODE =
  /\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|\/\*.*?\*\/|(?:^|\s)(?:\/\/|# ).*|^\s*(?:\/\*|\* ).*/g;

export const isCloser = (text: string): boolean =>
  BRACKET_CLOSER.test(text) || (WORD_CLOSER.test(text) && /^\S+$/.test(text));

/** Whether a line closes one block and opens another, as `} else {` does. */
export const reopens = (text: string): boolean => /[{[(]$/.test(text.replace(NOT_CODE, "").trim());

/** The line after a run that goes on with its statement, as an `else` on a line of its own does. */
export function sequelOf(document: Document, [first, last]: Range): number | undefined {
  let next = last + 1;
  while (next <= document.lineCount && isBlank(document.line(next).replace(NOT_CODE, ""))) next++;
  const [opener, text] = [document.line(first), next <= document.lineCount ? document.line(next) : ""];
  if (depthOf(text) !== depthOf(opener)) return undefined;
  const sequel = SEQUELS.find(([start]) => start.test(opener.trim()))?.[1];
  return sequel?.test(text.trim()) ? next : undefined;
}

/** The line that closes the block opened on line `first`, if that is sure. `closer` is the text that the model expects. */
export function closingLine(document: Document, first: number, closer: string): number | undefined {
  const line = BRACKET_CLOSER.test(closer) ? byBrackets(document, first, closer) : byIndentation(document, first);
  return line && depthOf(document.line(line)) === depthOf(document.line(first)) ? line : undefined;
}

function byBrackets(document: Document, first: number, closer: string): number | undefined {
  const open: string[] = [];
  const depth = depthOf(document.line(first));
  for (let line = first; line <= document.lineCount; line++) {
    const text = document.line(line);
    const [outermost] = open;
    // A header may have its brace on the next line, or go on in deeper ones.
    if (line > first && !outermost && !/^\s*\{/.test(text) && depthOf(text) <= depth) return undefined;
    let closes = false;
    for (const bracket of text.replace(NOT_CODE, "").match(/[{}[\]()]/g) ?? []) {
      if ("{[(".includes(bracket)) open.push(bracket);
      else open.pop();
      closes ||= outermost !== undefined && open.length === 0;
    }
    if (!closes) {
      // A brace at the block's own depth that closes nothing means that one was miscounted.
      if (
        line > first &&
        outermost &&
        depthOf(text) === depth &&
        /^\s*\}/.test(text) &&
        open.length === 1 &&
        isIndented(document, first)
      )
        return undefined;
      continue;
    }
    // The end of a list of parameters is not the end of the block.
    const goesOn =
      open.length > 0 ||
      depthOf(text) > depth ||
      (line < document.lineCount && /^\s*\{\s*$/.test(document.line(line + 1)));
    if (outermost === "{" || !goesOn || text.trim() === closer) return line;
  }
  return undefined;
}

function isIndented(document: Document, first: number): boolean {
  return first < document.lineCount && depthOf(document.line(first + 1)) > depthOf(document.line(first));
}

function byIndentation(document: Document, first: number): number | undefined {
  const depth = depthOf(document.line(first));
  if (/\s(end|fi|done|esac)\W*$/.test(document.line(first).replace(NOT_CODE, ""))) return undefined;
  for (let line = first + 1; line <= document.lineCount; line++) {
    const text = document.line(line);
    if (isBlank(text) || depthOf(text) > depth) continue;
    if (WORD_CLOSER.test(text.trim())) return line;
    if (!INSIDE.test(text.trim())) return undefined;
  }
  return undefined;
}

/** The last line of the block under a line, with its closer. Undefined if the next line is no deeper. */
export function endOfBlock(document: Document, first: number): number | undefined {
  const depth = depthOf(document.line(first));
  let last: number | undefined;
  for (let line = first + 1; line <= document.lineCount; line++) {
    const text = document.line(line);
    if (isBlank(text)) continue;
    const closes = last && depthOf(text) === depth && isCloser(text.trim());
    if (depthOf(text) <= depth && !closes) break;
    last = line;
    if (closes && !reopens(text)) break;
  }
  return last;
}
