import { clip } from "../../core/api.ts";
import { quote } from "./sql.ts";

/** A row of the database's schema. */
export interface Entry {
  readonly rowid: bigint;
  readonly type: "table" | "virtual table" | "view" | "index" | "trigger";
  readonly name: string;
  readonly sql: string;
}

export interface Filter {
  readonly column: string;
  readonly value: string;
  /** A value in quotes is text, whatever it looks like. */
  readonly quoted: boolean;
  /** The pair as it was sent. */
  readonly text: string;
}

export interface Selector {
  readonly table: string;
  readonly filters: readonly Filter[];
  readonly rowid?: bigint;
  readonly limit?: bigint;
  readonly offset?: bigint;
  /** Only rows with a greater rowid. Unlike an offset, it costs nothing however deep it goes. */
  readonly after?: bigint;
}

/** `key=value` up to its `&`. A key may be in SQL's quotes, and a value in JSON's or SQL's. */
const PAIR = /(?:"((?:[^"]|"")*)"|([^=&]*))=(?:("(?:[^"\\]|\\.)*")|'((?:[^']|'')*)'|([^&]*))(?=&|$)|[^&]+/gs;

const SCHEMA_TABLES = ["sqlite_schema", "sqlite_master"].map((name) => ({ type: "table", name }));

/** A table's name as a selector: in SQL's quotes if core or `parseSelector` could take it for something else. */
export function spell(name: string): string {
  return /^(raw|[\d\s,@+-]*)$|[:?\n]|^["\s]|\s$/.test(name) ? quote(name) : name;
}

export function parseSelector(part: string, schema: readonly Entry[]): Selector {
  const known = [...schema.filter(({ type }) => type !== "index" && type !== "trigger"), ...SCHEMA_TABLES];
  const find = (text: string) =>
    known.find(({ name }) => text === quote(name)) ??
    known.find(({ name }) => text === name) ??
    known.find(({ name }) => [name.toLowerCase(), quote(name).toLowerCase()].includes(text.toLowerCase()));

  // A table that is really named `a:1` wins over row 1 of `a`, which is then `"a":1`.
  const joints = [...part.matchAll(/\?|:(?=-?\d+$)|$/g)].map(({ index }) => index);
  const joint = joints.findLast((index) => find(part.slice(0, index))) ?? joints[0]!;
  const name = part.slice(0, joint);
  const entry = find(name);
  if (!entry) {
    const tables = schema.filter(({ type }) => type === "table").map((table) => spell(table.name));
    throw new Error(
      `no table ${JSON.stringify(clip(name, 80))}. The selector takes TABLE, TABLE:ROWID, TABLE?COLUMN=VALUE or TABLE?limit=N&offset=N. Tables: ${clip(tables.join(", "), 1000) || "none"}.`,
    );
  }
  if (entry.type !== "table") throw new Error(`${entry.name} is a ${entry.type}, which is never run. Read its tables.`);
  const rest = part.slice(joint + 1);
  return { table: entry.name, ...(part[joint] === ":" ? { rowid: integer(rest), filters: [] } : parseQuery(rest)) };
}

function parseQuery(query: string): Omit<Selector, "table"> {
  const paging: Record<string, bigint> = {};
  const filters: Filter[] = [];
  for (const [text, quotedKey, key, json, literal, bare] of query.matchAll(PAIR)) {
    const column = quotedKey?.replaceAll('""', '"') ?? key;
    if (/^(limit=0*[1-9]|offset=\d|after=-?\d)\d*$/.test(text)) paging[key!] = integer(bare!);
    else if (column === undefined || /^(limit|offset|after)=/.test(text)) {
      throw new Error(
        `cannot take ${clip(text, 80)}. Send COLUMN=VALUE, limit=N (from 1), offset=N or after=ROWID; no SQL is run. Put a value that holds & in double quotes.`,
      );
    } else {
      const value = bare ?? literal?.replaceAll("''", "'") ?? unquote(json!);
      filters.push({ column, value, quoted: bare === undefined, text });
    }
  }
  return { ...paging, filters };
}

function unquote(json: string): string {
  try {
    return JSON.parse(json);
  } catch {
    throw new Error(`${clip(json, 80)} is no JSON string. Double each backslash, or use single quotes.`);
  }
}

function integer(digits: string): bigint {
  const value = BigInt(digits);
  if (BigInt.asIntN(64, value) !== value) throw new Error(`${clip(digits, 80)} does not fit in 64 bits.`);
  return value;
}
