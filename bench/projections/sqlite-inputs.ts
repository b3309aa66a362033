import type { Case } from "./case.ts";

/** Four rows of this size fill a page of 4 KiB. */
const ROW_BYTES = 1_000;

export async function writeDatabase(file: string, rows: number): Promise<void> {
  // Node 22 warns on this import, so only a run that needs a database pays with the warning.
  const { DatabaseSync } = await import("node:sqlite");
  const database = new DatabaseSync(file);
  database.exec(`
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE events (id INTEGER PRIMARY KEY, kind TEXT, payload TEXT);
    WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < ${rows})
    INSERT INTO events SELECT id, 'kind ' || (id % 7), printf('%.*c', ${ROW_BYTES - 20}, 'x') FROM ids;
  `);
  database.close();
}

const cases: Case[] = Object.entries({ "100 MB": 100_000, "1 GB": 1_000_000 }).flatMap(([size, rows]) => {
  const path = `events-${rows}.db`;
  const write = (file: string): Promise<void> => writeDatabase(file, rows);
  return [
    { name: `SQLite of ${size}, tables`, path, write },
    { name: `SQLite of ${size}, rows at offset 10,000`, path, selector: "events?offset=10000", write },
    { name: `SQLite of ${size}, rows near the end`, path, selector: `events?after=${rows - 100}`, write },
  ];
});

export default cases;
