import type { ReadBounds } from "../../core/api.ts";

export interface SqliteBounds extends ReadBounds {
  /** For a database that is read from a private copy: a member, a download, or one with a -wal file and no -shm. */
  readonly copyBytes: number;
  /** The rows of one read, by default and at most. */
  readonly rows: number;
  readonly maxRows: number;
  /** SQLite walks every row that it skips or counts, so both stop here. */
  readonly offset: number;
  /** Longer values are clipped, except in the view of a single row. */
  readonly cellBytes: number;
  /** A longer schema is listed as names of tables and columns. */
  readonly schemaBytes: number;
  /** How long to wait for a writer. */
  readonly busyMs: number;
}
