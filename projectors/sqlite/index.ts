import { type Options, overLimit, type Projector } from "../../core/api.ts";
import type { SqliteBounds } from "./bounds.ts";

const MAGIC = "SQLite format 3\0";

/** The tables and rows of a SQLite database. */
export function sqlite(options?: Options<SqliteBounds>): Projector<SqliteBounds> {
  return {
    name: "sqlite",
    api: 1,
    summary: "SQLite (TABLE, TABLE:ROWID)",
    match: {
      extensions: [".sqlite", ".sqlite3", ".db", ".db3"],
      mediaTypes: ["application/vnd.sqlite3", "application/x-sqlite3"],
      magic: [MAGIC],
    },
    // A table may have any name. After a colon, a lone number is a rowid, and a range or list selects lines,
    // except in a column's bare value, such as the time 10:00+02.
    parts: {
      pattern: /^(?!.*:\d+[-+,@][\d ,@+-]*$)|[?&](?!limit=|offset=|after=)[^=&?]+=[^&"']*$/s,
      forms: "TABLE, TABLE:ROWID, TABLE?COLUMN=VALUE, TABLE?limit=N&offset=N",
    },
    bounds: {
      inputBytes: Infinity,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      copyBytes: 256 << 20,
      rows: 20,
      maxRows: 200,
      offset: 10_000,
      cellBytes: 200,
      schemaBytes: 12 << 10,
      busyMs: 3_000,
    },
    checks: {
      header: ({ head }) =>
        Buffer.from(head).indexOf(MAGIC) === 0 ? undefined : "no SQLite header: it is encrypted, or another format.",
      copySize: ({ localPath, size, bounds }) =>
        localPath || size <= bounds.copyBytes
          ? undefined
          : `${overLimit(size, bounds.copyBytes)} (copyBytes). Read it as a local file.`,
    },
    live: true,
    options,
    // Isolation also keeps the warning that Node 22 prints about node:sqlite off Pi's screen.
    project: (_input, context) => context.isolate(new URL("./project.ts", import.meta.url)),
    scan: (_input, context) => context.isolate(new URL("./scan.ts", import.meta.url)),
  };
}
