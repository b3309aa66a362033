import { isUtf8 } from "node:buffer";
import type { DatabaseSync } from "node:sqlite";
import { formatBytes } from "../../core/api.ts";
import { limitOf, quote, select } from "./sql.ts";

/** What `Cells.expression` selects: a blob arrives as its length in digits, and text as its first bytes. */
export type Value = null | bigint | number | string | Uint8Array;

/** Fetches and shows values, each so that it cannot be taken for another. */
export class Cells {
  private readonly maxBytes: number;
  private readonly encoding: string;

  constructor(database: DatabaseSync, maxBytes: number) {
    this.maxBytes = limitOf(maxBytes);
    this.encoding = select<[string]>(database, "PRAGMA encoding")[0]![0];
  }

  /** A blob is never loaded. Text comes as bytes, since both SQLite's `substr` and Node 22 would stop at a NUL. */
  expression(column: string): string {
    const name = quote(column);
    return `CASE typeof(${name})
      WHEN 'blob' THEN CAST(length(${name}) AS TEXT)
      WHEN 'text' THEN ifnull(substr(CAST(${name} AS BLOB), 1, ${this.maxBytes + 1}), x'')
      ELSE ${name} END`;
  }

  isClipped(value: Value): boolean {
    return value instanceof Uint8Array && value.length > this.maxBytes;
  }

  show(value: Value): string {
    if (value === null) return "NULL";
    if (typeof value === "string") return `<blob, ${formatBytes(Number(value))}>`;
    if (typeof value === "number") return String(value).replace(/^-?\d+$/, "$&.0");
    if (typeof value === "bigint") return String(value);
    const stream = this.isClipped(value);
    const bytes = value.subarray(0, this.maxBytes);
    const end = stream ? "…" : "";
    const decoder = new TextDecoder(this.encoding, { ignoreBOM: true, fatal: true });
    try {
      // As a stream, so that a character cut in two is dropped.
      return showText(decoder.decode(bytes, { stream })) + end;
    } catch {
      return `<not ${this.encoding}: ${showBytes(bytes)}${end}>`;
    }
  }
}

/** SQLite stores any bytes as text. Those that are no UTF-8 are spelt `\xe9`, so that two values never look alike. */
function showBytes(bytes: Uint8Array): string {
  return JSON.stringify(Buffer.from(bytes).toString("latin1")).replace(/[\x80-\xff]+/g, (text) => {
    const run = Buffer.from(text, "latin1");
    return isUtf8(run) ? run.toString() : run.toString("hex").replace(/../g, "\\x$&");
  });
}

/** Bare, unless it could pass for another type, for quoted or clipped text, or holds what a row would hide. */
export function showText(text: string): string {
  const ambiguous = !Number.isNaN(Number(text)) || /^(NULL$|<blob|<not |["\s])|[\s…]$|\p{Cc}/u.test(text);
  return ambiguous ? JSON.stringify(text) : text;
}
