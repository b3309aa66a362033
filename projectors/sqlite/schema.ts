import type { DatabaseSync } from "node:sqlite";
import type { Omission, TextProjection } from "../../core/api.ts";
import type { SqliteBounds } from "./bounds.ts";
import { showText } from "./cells.ts";
import { type Entry, spell } from "./selector.ts";
import { select } from "./sql.ts";
import { describeTable, sizeOf } from "./table.ts";

/** Quoted text and block comments, which stay as they are; a line comment; or whitespace. */
const TOKEN = /('[^']*'|"[^"]*"|`[^`]*`|\[[^[\]]*\]|\/\*.*?(?:\*\/|$))|--([^\n]*)|\s+/gs;

/** Everything that was created by a statement: each table or view, followed by its indexes and triggers. */
export function schemaOf(database: DatabaseSync): Entry[] {
  return select<[bigint, Entry["type"], string, string]>(
    database,
    `SELECT rowid, iif(type = 'table' AND sql NOT LIKE 'CREATE TABLE%', 'virtual table', type), name, sql
     FROM sqlite_master WHERE sql NOT NULL ORDER BY tbl_name COLLATE NOCASE, type IN ('index', 'trigger'), type, rowid`,
  ).map(([rowid, type, name, sql]) => ({ rowid, type, name, sql }));
}

export function showSchema(database: DatabaseSync, schema: readonly Entry[], bounds: SqliteBounds): TextProjection {
  const own = schema.filter(({ name }) => !name.startsWith("sqlite_"));
  const brief = own.reduce((bytes, { sql }) => bytes + Buffer.byteLength(sql), 0) > bounds.schemaBytes;
  const listed = brief ? own.filter(({ type }) => type !== "index" && type !== "trigger") : own;
  const lines = listed.map(({ rowid, type, name, sql }) => {
    const text = brief ? `${rowid}: ${type} ${showText(name)}` : oneLine(sql);
    if (type !== "table") return text;
    const selector = spell(name) === name ? "" : `; selector ${JSON.stringify(spell(name))}`;
    // One table that is damaged, or needs its application's own functions, must not hide the others.
    try {
      const table = describeTable(database, name);
      const columns = brief ? `(${table.columns.map(showText).join(", ")})` : "";
      return `${text}${columns} -- ${sizeOf(database, table, bounds.offset)}${selector}`;
    } catch (error) {
      return `${text} -- unreadable: ${(error as Error).message}`;
    }
  });

  const omissions: Omission[] = [];
  // SQLite quotes the name of each table that it makes for a virtual one, and those seldom hold what is wanted.
  const tables = own.filter(({ type }) => type === "table");
  const first = tables.find(({ sql }) => !sql.startsWith("CREATE TABLE '")) ?? tables[0];
  if (brief) {
    const what = "indexes, triggers and full definitions, which are the rows of sqlite_schema, numbered as above";
    omissions.push({ what, part: `sqlite_schema:${(first ?? own[0]!).rowid}` });
  }
  if (first) omissions.push({ what: "each table's rows (or TABLE?column=value)", part: spell(first.name) });
  return { kind: "sqlite schema", text: lines.join("\n") || "No tables.", omissions };
}

function oneLine(sql: string): string {
  return sql.replace(TOKEN, (_, kept?: string, comment?: string) => {
    return kept ?? (comment === undefined ? " " : `/* ${comment.trim()} */`);
  });
}
