import { clip } from "../../core/api.ts";
import { quote } from "./sql.ts";

/** A row of the database's schema. */
export interface Entry {
  readonly rowid: bigint;
  readonly type: "table" | "virtual table" | "view" | "index" | "trigger";
  readonly name: string;
  readonly sql: string;
}

export interface Selector {
  readonly table: string;
  readonly rowid?: bigint;
  readonly limit?: bigint;
  readonly offset?: bigint;
  /** Only rows with a greater rowid. Unlike an offset, it costs nothing however deep it goes. */
  readonly after?: bigint;
}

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
  const suffix = find(part) ? null : /:(-?\d+)$|\?([^?"]*)$/.exec(part);
  const name = part.slice(0, suffix?.index);
  const entry = find(name);
  if (!entry) {
    const tables = schema.filter(({ type }) => type === "table").map((table) => spell(table.name));
    throw new Error(
      `no table ${JSON.stringify(clip(name, 80))}. The selector takes TABLE, TABLE:ROWID or TABLE?limit=N&offset=N. Tables: ${clip(tables.join(", "), 1000) || "none"}.`,
    );
  }
  if (entry.type !== "table") throw new Error(`${entry.name} is a ${entry.type}, which is never run. Read its tables.`);
  const [, rowid, query] = suffix ?? [];
  return { table: entry.name, ...(rowid ? { rowid: integer(rowid) } : parseQuery(query ?? "")) };
}

function parseQuery(query: string): Omit<Selector, "table"> {
  const pairs = query.split("&").filter(Boolean);
  const bad = pairs.find((pair) => !/^(limit=0*[1-9]|offset=\d|after=-?\d)\d*$/.test(pair));
  if (bad)
    throw new Error(`cannot take ${clip(bad, 80)}. Send limit=N (from 1), offset=N or after=ROWID; no SQL is run.`);
  return Object.fromEntries(pairs.map((pair) => pair.split("=")).map(([key, value]) => [key, integer(value!)]));
}

function integer(digits: string): bigint {
  const value = BigInt(digits);
  if (BigInt.asIntN(64, value) !== value) throw new Error(`${clip(digits, 80)} does not fit in 64 bits.`);
  return value;
}
