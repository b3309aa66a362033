import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "../offline/statistics.ts";
import { mebibytes } from "../offline/table.ts";
import { type Probed, ratioRow, targetRow, withProbedPi } from "./probed.ts";

const ROUNDS = 5;
const IGNORED = "node_modules/ dist/ coverage/ *.log *.tmp .env .env.* /build **/cache/*.json *.tsbuildinfo";

/** About 7 KB. One file in twenty calls `settleLedger`, which the last file declares. */
function sourceOf(file: number, isLast: boolean): string {
  const stepOf = (step: number): string => `/** Weighs the ${step}th batch of the orders that are still open. */
export function weigh${file}x${step}(orders: readonly Order[], limit: number): number {
  const open = orders.filter((order) => order.state === "open" && order.weight < limit);
  return open.reduce((total, order) => total + order.weight * ${step}, 0);
}
`;
  return [
    ...Array.from({ length: 24 }, (_, step) => stepOf(step)),
    file % 20 === 0 ? `export const due${file} = settleLedger(${file});\n` : "",
    isLast ? 'export function settleLedger(day: number): string {\n  return "overdrawn twice";\n}\n' : "",
  ].join("\n");
}

function plant(root: string, files: number): void {
  mkdirSync(join(root, ".git"), { recursive: true });
  writeFileSync(join(root, ".gitignore"), IGNORED.replaceAll(" ", "\n"));
  for (let file = 0; file < files; file++) {
    const folder = join(root, `package${Math.floor(file / 200)}`, "src", `part${Math.floor(file / 10) % 20}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file${file}.ts`), sourceOf(file, file === files - 1));
  }
}

/** Medians, after a round that loads the code. */
async function measure(
  { cwd, read }: Probed,
  files: number,
): Promise<Record<"grep" | "find" | "symbol" | "growth", number>> {
  const path = `tree-${files}`;
  plant(join(cwd, path), files);
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const started = performance.now();
    if (spawnSync("grep", ["-rn", "overdrawn twice", path], { cwd }).status !== 0) throw new Error("grep failed.");
    const grep = performance.now() - started;
    const find = await read({ path, find: "overdrawn twice" }, /1 hit in 1 file/);
    const symbol = await read({ path, selector: "symbol=settleLedger" }, /overdrawn twice/);
    rounds.push({ grep, find: find.ms, symbol: symbol.ms, growth: Math.max(find.growthBytes, symbol.growthBytes) });
  }
  const warm = rounds.slice(1);
  const of = (key: "grep" | "find" | "symbol"): number => median(warm.map((round) => round[key]));
  return {
    grep: of("grep"),
    find: of("find"),
    symbol: of("symbol"),
    growth: Math.max(...rounds.map(({ growth }) => growth)),
  };
}

export function treeSearches(): Promise<string[][]> {
  return withProbedPi(async (probed) => {
    const [small, large] = [await measure(probed, 1_000), await measure(probed, 10_000)];
    return [
      ratioRow("find in 10,000 source files, against grep -rn", large.find, large.grep, 3),
      ratioRow("symbol= there, with 500 files that use it", large.symbol, large.grep, 3),
      ratioRow("find in 10,000 files, against 1,000", large.find, small.find, 11),
      ratioRow("symbol= in 10,000 files, against 1,000", large.symbol, small.symbol, 11),
      targetRow("Pi's growth in those 70 MB", mebibytes(large.growth), large.growth / 2 ** 20, 40, " MiB"),
    ];
  });
}
