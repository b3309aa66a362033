// The TOML parser says whether a text is valid, but not where its keys are.
import { parse, TomlError } from "smol-toml";
import type { Lines } from "../../lines.ts";
import { type Member, type Scan, TITLE_KEYS } from "./keys.ts";

const TOKEN =
  /"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*|[^\s"'#=[\]{}]+|\S|\n/g;

interface Statement {
  readonly start: number;
  end: number;
  /** Where its first `=` is. A table's header has none. */
  equals?: number;
}

export function scanToml(lines: Lines): Scan {
  const { text } = lines;
  const { statements, comments } = statementsOf(text);
  const members: Member[] = [];
  const counts = new Map<string, number>();
  let table: { path: string[]; start: number; end: number; title?: string } | undefined;

  for (const { start, end, equals } of statements) {
    if (equals === undefined) {
      const name = nameOf(text.slice(start, end).replace(/^\[+|\]+$/g, ""));
      const index = text.startsWith("[[", start) ? (counts.get(name) ?? 0) : undefined;
      if (index !== undefined) counts.set(name, index + 1);
      table = { path: [index === undefined ? name : `${name}.${index}`], start, end };
      members.push(table);
      continue;
    }
    const key = nameOf(text.slice(start, equals));
    members.push({ path: [...(table?.path ?? []), key], start, end });
    if (!table) continue;
    table.end = end;
    if (text.startsWith("[[", table.start) && TITLE_KEYS.includes(key))
      table.title ??= nameOf(text.slice(equals + 1, end));
  }
  return { members, comments, errorLine: tomlError(text)?.line };
}

export function tomlError(text: string): TomlError | undefined {
  try {
    parse(text, { integersAsBigInt: "asNeeded" });
    return undefined;
  } catch (error) {
    if (error instanceof TomlError) return error;
    throw error;
  }
}

function statementsOf(text: string): { statements: Statement[]; comments: [number, number][] } {
  const statements: Statement[] = [];
  const comments: [number, number][] = [];
  let current: Statement | undefined;
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const end = index + token.length;
    if (token.startsWith("#")) comments.push([index, end]);
    else if (token === "\n") current = depth > 0 ? current : undefined;
    else {
      if (!current) statements.push({ start: index, end });
      current = statements.at(-1)!;
      current.end = end;
      if (token === "=") current.equals ??= index;
      depth += "[{".includes(token) ? 1 : "]}".includes(token) ? -1 : 0;
    }
  }
  return { statements, comments };
}

/** `a.b c` for `a . "b c"`. */
function nameOf(key: string): string {
  return key.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'|\s+/g, "$1$2");
}
