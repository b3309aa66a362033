// The TOML parser says whether a text is valid, but not where its keys are.
import { parse, TomlError } from "smol-toml";
import type { Lines } from "../../parse/lines.ts";
import { type Member, type Scan, TITLE_KEYS } from "./keys.ts";

export const TOKEN =
  /"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*|[^\s"'#=,[\]{}]+|\S|\n/g;

interface Statement {
  readonly start: number;
  end: number;
  /** Where its first `=` is. A table's header has none. */
  equals?: number;
  /** The offsets of each element of its value, if that is an array. */
  elements?: [start: number, end: number][];
}

interface Table {
  /** The keys of its header. */
  readonly keys: readonly string[];
  readonly member: { -readonly [Key in keyof Member]: Member[Key] };
  /** How many elements each array of tables under it has had. */
  readonly counts: Map<string, number>;
}

/** A table holds the tables of its own that follow it. Left behind, they could fall to another element of an array. */
export function scanToml(lines: Lines): Scan {
  const { text } = lines;
  const { statements, comments } = statementsOf(text);
  const members: Member[] = [];
  const open: Table[] = [{ keys: [], member: { path: [], start: 0, end: 0 }, counts: new Map() }];
  /** The latest element of each array of tables, by its keys. */
  const elements = new Map<string, Table>();

  for (const { start, end, equals, elements: items = [] } of statements) {
    const keys = keysIn(text.slice(start, equals ?? end));
    const name = keys.join(".");
    while (equals === undefined && open.length > 1 && !isInside(keys, open.at(-1)!)) open.pop();
    for (const { member } of open) member.end = end;
    const { keys: prefix, member: holder, counts } = open.at(-1)!;
    if (equals !== undefined) {
      holder.ownEnd = end;
      members.push({ path: [...holder.path, name], start, end });
      for (const [index, [start, end]] of items.entries())
        members.push({ path: [...holder.path, name, String(index)], start, end, element: true, commas: "mended" });
      const isElement = open.length > 1 && text.startsWith("[[", holder.start);
      if (isElement && TITLE_KEYS.includes(name))
        holder.title ??= text.slice(equals + 1, end).replace(/^\s*["']*|["']+$/g, "");
      continue;
    }
    const own = keys.slice(prefix.length).join(".");
    const index = text.startsWith("[[", start) ? (counts.get(own) ?? 0) : undefined;
    if (index !== undefined) counts.set(own, index + 1);
    const member = {
      path: [...holder.path, index === undefined ? own : `${own}.${index}`],
      start,
      end,
      ownEnd: end,
      element: index !== undefined,
    };
    members.push(member);
    const table = { keys, member, counts: new Map() };
    for (let length = prefix.length + 1; length < keys.length; length++) {
      const element = elements.get(JSON.stringify(keys.slice(0, length)));
      if (element && element.member.start >= holder.start) element.member.split = true;
    }
    if (index !== undefined) elements.set(JSON.stringify(keys), table);
    open.push(table);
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
  let [depth, previous] = [0, ""];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const end = index + token.length;
    if (token.startsWith("#")) comments.push([index, end]);
    else if (token === "\n") current = depth > 0 ? current : undefined;
    else {
      if (!current) statements.push({ start: index, end });
      current = statements.at(-1)!;
      current.end = end;
      if (token === "=") current.equals ??= index;
      const isBetween = depth === 1 && ",]".includes(token);
      if (current.elements && !isBetween) {
        if (depth === 1 && "[,".includes(previous)) current.elements.push([index, end]);
        if (depth > 0) current.elements.at(-1)![1] = end;
      }
      if (depth === 0 && token === "[" && previous === "=") current.elements = [];
      depth += "[{".includes(token) ? 1 : "]}".includes(token) ? -1 : 0;
      previous = token;
    }
  }
  return { statements, comments };
}

/** `a` and `b.c` for `[a . "b.c"]`. */
function keysIn(dotted: string): string[] {
  const keys = dotted.matchAll(/"((?:\\.|[^"\\])*)"|'([^']*)'|[^\s.[\]"']+/g);
  return [...keys].map(([bare, basic, literal]) => basic ?? literal ?? bare);
}

function isInside(keys: readonly string[], table: Table): boolean {
  return keys.length > table.keys.length && table.keys.every((key, at) => key === keys[at]);
}
