import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { onTestFinished } from "vitest";
import { sqlite } from "../../../projectors/sqlite/index.ts";
import { showRows } from "../../../projectors/sqlite/rows.ts";
import { schemaOf } from "../../../projectors/sqlite/schema.ts";
import { parseSelector } from "../../../projectors/sqlite/selector.ts";
import { project } from "../../support/project.ts";

/** A project with a closed database, a.db, made by `sql`. */
export function database(sql, bounds = {}, config = {}) {
  const place = project({}, { plugins: [sqlite({ bounds })], ...config });
  const connection = new DatabaseSync(place.path("a.db"));
  connection.exec(`PRAGMA synchronous = OFF; ${sql}`);
  connection.close();
  return place;
}

/** Projects selectors in this process, which is quick. `alter` may change the file's bytes first. */
export function viewOf(sql, alter = (file) => file) {
  const { path, put, bytes } = database(sql);
  put("a.db", Buffer.from(alter(bytes("a.db").toString("latin1")), "latin1"));
  const connection = new DatabaseSync(path("a.db"), { readOnly: true });
  onTestFinished(() => connection.close());
  return (part) => showRows(connection, parseSelector(part, schemaOf(connection)), sqlite().bounds);
}

/** A query for the numbers from 1 to `last`, as `n`. */
export const upTo = (last) =>
  `(WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ${last}) SELECT n FROM up)`;

/** The lines between a result's header and its notes. */
export const bodyOf = (text) => text.split("\n").filter((line) => !line.startsWith("["));

/** Every file of a folder, with a digest of its bytes. */
export const filesIn = (cwd) =>
  readdirSync(cwd).map((name) => [
    name,
    createHash("sha256")
      .update(readFileSync(join(cwd, name)))
      .digest("hex"),
  ]);
