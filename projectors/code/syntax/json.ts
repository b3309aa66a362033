import { JSON_LINES } from "../languages.ts";
import { type Edited, type Fault, originOf, quoted, type Span, unexpected } from "./fault.ts";

/** Files whose readers take comments and trailing commas. */
const RELAXED =
  /(\.(jsonc|code-workspace|babelrc|swcrc|jshintrc)|(^|[\\/.])([jt]sconfig|eslintrc|babelrc|devcontainer|deno|turbo|tslint|typedoc|appsettings|launchSettings|api-extractor|language-configuration)(\.[^\\/]*)?\.json|[\\/](\.vscode|\.zed|User)[\\/][^\\/]*\.json)$/i;

const BLANK = /[ \t\n\r]*/y;
const COMMENT = /\/\/[^\n]*|\/\*.*?\*\//sy;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in a string.
const STRING = /"[^"\\\0-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\0-\x1f]*)*"/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

interface Flaw {
  readonly offset: number;
  readonly what: string;
}

/** The first error of `after` that `before` did not have. */
export function newJsonFault(path: string, before: string, after: string, edits: readonly Edited[]): Fault | undefined {
  if (JSON_LINES.test(path)) return newRecordFault(before.split("\n"), after.split("\n"), edits);
  if (!flawIn(after, false)) return undefined;
  // A file that has comments already is read by something that allows them.
  const relaxed = RELAXED.test(path) || flawIn(before, false) !== undefined;
  const [old, flaw] = [flawIn(before, relaxed), flawIn(after, relaxed)];
  if (!flaw) return undefined;
  const line = lineAt(after, flaw.offset);
  // Nothing is known of the text past an old error.
  const isOld = old && originOf(line, edits).last >= lineAt(before, old.offset);
  return isOld ? undefined : { line, what: flaw.what };
}

function newRecordFault(before: string[], after: string[], edits: readonly Edited[]): Fault | undefined {
  const faultsIn = (lines: string[], { first, last }: Span): Fault[] =>
    lines.slice(first - 1, last).flatMap((line, index) => {
      const flaw = flawIn(line, false);
      return flaw ? [{ line: first + index, what: flaw.what }] : [];
    });
  for (const edit of edits) {
    const faults = faultsIn(after, edit.after);
    if (faults.length > faultsIn(before, edit.before).length) return faults[0];
  }
  return undefined;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** The first place at which the text stops being JSON. `JSON.parse` does not always say where, and takes no comments. */
function flawIn(text: string, relaxed: boolean): Flaw | undefined {
  const open: number[] = [];
  let [offset, previousEnd] = [0, 0];
  let expected: "value" | "key" | ":" | "," = "value";
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = offset;
    if (!pattern.test(text)) return false;
    offset = pattern.lastIndex;
    return true;
  };

  for (; ; previousEnd = offset) {
    do take(BLANK);
    while (relaxed && take(COMMENT));
    const [char, opener, previous] = [text[offset], text[open.at(-1) ?? -1], text[previousEnd - 1]];
    if (char === undefined)
      return opener ? { offset: previousEnd - 1, what: `missing "${closerOf(opener)}"` } : undefined;

    if (opener && char === closerOf(opener) && expected !== ":" && previous !== ":") {
      if (previous === "," && !relaxed) return { offset: previousEnd - 1, what: "trailing comma" };
      open.pop();
      expected = ",";
      offset++;
    } else if (expected === "value" && (char === "{" || char === "[")) {
      open.push(offset++);
      expected = char === "{" ? "key" : "value";
    } else if (expected === "value" && (take(STRING) || take(SCALAR))) expected = ",";
    else if (expected === "key" && take(STRING)) expected = ":";
    else if (opener && char === expected) {
      expected = char === "," && opener === "{" ? "key" : "value";
      offset++;
    } else if (opener && expected.length === 1 && /["{[\w-]/.test(char)) {
      return { offset: previousEnd - 1, what: `missing ${quoted(expected)}` };
    } else return { offset, what: char === '"' && opener ? "malformed string" : unexpected(text.slice(offset)) };
  }
}

function closerOf(opener: string): string {
  return opener === "{" ? "}" : "]";
}
