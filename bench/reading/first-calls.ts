import { setTimeout } from "node:timers/promises";
import { Rig } from "../offline/rig.ts";
import { timeStarts } from "../offline/speed.ts";
import { median } from "../offline/statistics.ts";
import { ratioRow } from "./probed.ts";

const ROUNDS = 5;
const SOURCE = Array.from({ length: 1000 }, (_, n) => `export const n${n} = (x: number) => sum(x, ${n});\n`).join("");

/** The turn of a fresh Pi's first edit, without the wait for the disk. */
function timeFirstEdit(stock: boolean): Promise<number> {
  return Rig.use({ stock }, async (rig) => {
    rig.put("a.ts", SOURCE);
    await rig.send({ tool: "read", args: { path: "a.ts", offset: 480, limit: 40 } });
    await setTimeout(1000);
    const started = performance.now();
    await rig.send({ tool: "edit", args: { path: "a.ts", edits: [{ oldText: "(x, 500)", newText: "(x, 0)" }] } });
    return performance.now() - started - (await rig.usage()).fsyncMs;
  });
}

export async function firstCalls(): Promise<string[][]> {
  const [stock, ours]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    stock.push(await timeFirstEdit(true));
    ours.push(await timeFirstEdit(false));
  }
  const starts = await timeStarts(15);
  return [
    ratioRow("The first TypeScript edit, a second after a read, against Pi's", median(ours), median(stock), 3),
    ratioRow("Pi's start, against Pi alone", starts.splice, starts.pi, 1.13),
  ];
}
