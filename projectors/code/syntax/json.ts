import { type ParseError, parse, printParseErrorCode, stripComments } from "jsonc-parser";
import { type Edited, type Fault, originOf, type Span, unexpected } from "../parse/fault.ts";
import { JSON_LINES } from "../parse/languages.ts";

/** Files whose readers take comments and trailing commas. */
const RELAXED =
  /(\.(jsonc|code-workspace|babelrc|swcrc|jshintrc)|(^|[\\/.])([jt]sconfig|eslintrc|babelrc|devcontainer|deno|turbo|tslint|typedoc|appsettings|launchSettings|api-extractor|language-configuration)(\.[^\\/]*)?\.json|[\\/](\.vscode|\.zed|User)[\\/][^\\/]*\.json)$/i;

const CLOSERS: Record<string, string> = { CloseBraceExpected: "}", CloseBracketExpected: "]" };
const SEPARATORS: Record<string, string> = { CommaExpected: ",", ColonExpected: ":" };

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
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: !relaxed, allowTrailingComma: relaxed, allowEmptyContent: true });
  if (!errors[0]) return undefined;
  const { offset, error } = errors[0];
  const [char, code] = [text[offset], printParseErrorCode(error)];
  const above = stripComments(text.slice(0, offset), " ").trimEnd();
  const atPrevious = (what: string): Flaw => ({ offset: above.length - 1, what });
  const closer = errors.map((other) => CLOSERS[printParseErrorCode(other.error)]).find(Boolean);
  if (!char && closer) return atPrevious(`missing "${closer}"`);
  if (!relaxed && above.endsWith(",") && (char === "}" || char === "]")) return atPrevious("trailing comma");
  if (SEPARATORS[code] && /["{[\w-]/.test(char ?? "")) return atPrevious(`missing "${SEPARATORS[code]}"`);
  return {
    offset,
    what: char === '"' && !code.endsWith("Expected") ? "malformed string" : unexpected(text.slice(offset)),
  };
}
