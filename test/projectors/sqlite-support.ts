import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { sqlite } from "../../projectors/sqlite/index.ts";
import { project } from "../support/project.ts";

/** A project with a closed database, a.db, made by `sql`. */
export function database(sql, bounds = {}, config = {}) {
  const place = project({}, { plugins: [sqlite({ bounds })], ...config });
  const connection = new DatabaseSync(place.path("a.db"));
  connection.exec(`PRAGMA synchronous = OFF; ${sql}`);
  connection.close();
  return place;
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
