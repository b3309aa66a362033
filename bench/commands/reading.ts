import { cpus } from "node:os";
import { table } from "../offline/table.ts";
import { secondReads } from "../reading/second-reads.ts";
import { treeSearches } from "../reading/tree.ts";

export const summary = "Second reads and searches of a large tree, as ratios against their targets";

const PARTS = { second: secondReads, tree: treeSearches };

export const usage = `${summary}\n\nUsage: npm run bench -- reading [${Object.keys(PARTS).join("] [")}]`;

export default async function reading(args: string[]): Promise<void> {
  if (args.some((name) => !Object.hasOwn(PARTS, name))) throw new Error(usage);
  const rows = [["Measure", "Result", "At most", "Target"]];
  for (const [name, measure] of Object.entries(PARTS))
    if (args.length === 0 || args.includes(name)) rows.push(...(await measure()));
  console.log(`${table(rows)}\n\n${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}`);
}
