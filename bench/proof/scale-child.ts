// Runs one case at one size in the working folder. It has a process to itself, so that the peak memory is its own.
import { writeFileSync } from "node:fs";
import { messageOf } from "../../core/messages/words.ts";
import { Standalone } from "../../core/testing/standalone.ts";
import { line } from "../../editors/line/index.ts";
import { tagged } from "../../editors/tagged/index.ts";
import { target } from "../../editors/target/index.ts";
import { SCALE_CASES } from "./scale-cases.ts";

export interface Measured {
  readonly ms: number;
  readonly cpuMs: number;
  readonly peakBytes: number;
  readonly refusal?: string;
}

const [index, size] = process.argv.slice(2).map(Number) as [number, number];
const engine = new Standalone(process.cwd(), [{ plugins: [tagged(), line(), target()] }]);

// Loads every editor, which is no part of what is measured.
writeFileSync("warm", "a\n");
await engine.edit("quick_edit", { path: "warm", edits: [{ start: "eof", lines: ["b"] }] });
await engine.edit("target_edit", { path: "warm", ops: [{ type: "delete", target: "b" }] });

const timed = await SCALE_CASES[index]!.prepare(engine, size, (content) => writeFileSync("f", content));
const [start, cpu] = [performance.now(), process.cpuUsage()];
const refusal = await Promise.resolve()
  .then(timed)
  .then(() => undefined, messageOf);
const { user, system } = process.cpuUsage(cpu);
const measured: Measured = {
  ms: performance.now() - start,
  cpuMs: (user + system) / 1000,
  peakBytes: process.resourceUsage().maxRSS * 1024,
  refusal,
};
console.log(JSON.stringify(measured));
