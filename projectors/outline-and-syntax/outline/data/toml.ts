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

interface Table {
  /** As its header spells it. */
  readonly name: string;
  readonly member: { -readonly [Key in keyof Member]: Member[Key] };
  /** How many elements each array of tables under it has had. */
  readonly counts: Map<string, number>;
}

/** A table holds the tables of its own that follow it. Left behind, they could fall to another element of an array. */
export function scanToml(lines: Lines): Scan {
  const { text } = lines;
  const { statements, comments } = statementsOf(text);
  const members: Member[] = [];
  const open: Table[] = [{ name: "", member: { path: [], start: 0, end: 0 }, counts: new Map() }];

  for (const { start, end, equals } of statements) {
    const name = nameOf(text.slice(start, equals ?? end).replace(/^\[+|\]+$/g, ""));
    while (equals === undefined && open.length > 1 && !name.startsWith(`${open.at(-1)!.name}.`)) open.pop();
    for (const { member } of open) member.end = end;
    const { name: prefix, member: holder, counts } = open.at(-1)!;
    if (equals !== undefined) {
      members.push({ path: [...holder.path, name], start, end });
      const isElement = open.length > 1 && text.startsWith("[[", holder.start);
      if (isElement && TITLE_KEYS.includes(name)) holder.title ??= nameOf(text.slice(equals + 1, end));
      continue;
    }
    const own = name.slice(prefix ? prefix.length + 1 : 0);
    const index = text.startsWith("[[", start) ? (counts.get(own) ?? 0) : undefined;
    if (index !== undefined) counts.set(own, index + 1);
    const member = { path: [...holder.path, index === undefined ? own : `${own}.${index}`], start, end };
    members.push(member);
    open.push({ name, member, counts: new Map() });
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
