import type { Change, Document } from "../../../core/api.ts";
import { editsOf, type Fault, originOf, quoted, unexpected } from "./fault.ts";

const ONE_PER_LINE = /\.(jsonl|ndjson)$/i;
const ONE_VALUE = /\.(jsonc?|ipynb|geojson|webmanifest|code-workspace|babelrc|swcrc|jshintrc)$/i;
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

export function isJson(name: string): boolean {
  return ONE_VALUE.test(name) || ONE_PER_LINE.test(name);
}

export function newJsonFault(path: string, change: Change): Fault | undefined {
  if (ONE_PER_LINE.test(path)) return newRecordFault(change);
  const { before, after } = change;
  if (!flawIn(after.text, false)) return undefined;
  // A file that has comments already is read by something that allows them.
  const relaxed = RELAXED.test(path) || flawIn(before.text, false) !== undefined;
  const [old, flaw] = [flawIn(before.text, relaxed), flawIn(after.text, relaxed)];
  if (!flaw) return undefined;
  const line = after.lineAt(flaw.offset);
  // Nothing is known of the text past an old error.
  const isOld = old && originOf(line, editsOf(change)).last >= before.lineAt(old.offset);
  return isOld ? undefined : { line, what: flaw.what };
}

function newRecordFault(change: Change): Fault | undefined {
  const faultsIn = (document: Document, first: number, last: number): Fault[] =>
    Array.from({ length: last - first + 1 }, (_, index) => first + index).flatMap((line) => {
      const flaw = flawIn(document.line(line), false);
      return flaw ? [{ line, what: flaw.what }] : [];
    });
  for (const { before, after } of editsOf(change)) {
    const faults = faultsIn(change.after, after.first, after.last);
    if (faults.length > 0 && faults.length > faultsIn(change.before, before.first, before.last).length)
      return faults[0];
  }
  return undefined;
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
