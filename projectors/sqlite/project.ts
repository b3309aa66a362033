import type { Input, TextProjection } from "../../core/api.ts";
import type { SqliteBounds } from "./bounds.ts";
import { showRows } from "./rows.ts";
import { schemaOf, showSchema } from "./schema.ts";
import { parseSelector } from "./selector.ts";
import { isWalMode, withSnapshot } from "./snapshot.ts";

/** Runs isolated, as nothing can interrupt SQLite from within its process. */
export default async function project(input: Input<SqliteBounds>): Promise<TextProjection> {
  const { part, bounds } = input;
  const projection = await withSnapshot(input, (database) => {
    const schema = schemaOf(database);
    return part ? showRows(database, parseSelector(part, schema), bounds) : showSchema(database, schema, bounds);
  });
  if (input.localPath || !isWalMode(input)) return projection;
  const unseen = { what: "any changes still in a -wal file, which is read only beside a local database" };
  return { ...projection, omissions: [...(projection.omissions ?? []), unseen] };
}
