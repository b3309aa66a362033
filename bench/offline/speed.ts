import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PiProcess } from "../../test/support/scripted/rpc.ts";
import { PACKAGE_ROOT } from "../../test/support/scripted/scripted-pi.ts";
import { Rig } from "./rig.ts";
import { median } from "./statistics.ts";

const WINDOW = 40;
const ROUNDS_PER_CONVERSATION = 10;
/** About the least that a model takes to answer. */
const PAUSE_MS = 1_000;
const SIDES = { pi: { stock: true }, splice: {} };

export type Pair<Value> = Readonly<Record<keyof typeof SIDES, Value>>;

export interface Workload {
  readonly path: string;
  readonly lineCount: number;
  readonly rounds: number;
  /** A line that is like no other. At 40 bytes, 99,000 of them still get a tag. */
  line(number: number, word: string): string;
}

/** Medians, in milliseconds. */
export interface Timing {
  /** From the first prompt to the last answer, as seen from outside Pi, with a model that answers at once. */
  readonly turnMs: number;
  /** Of that, the time in which a tool was running. */
  readonly toolMs: number;
  /** The write log's one `fsync`, which the other times leave out. */
  readonly fsyncMs: number;
  /** The first round, which loads the code. */
  readonly firstMs: number;
  readonly peakBytes: number;
}

/** Reads a window and changes a line in it, again and again, each time elsewhere. The first third only warms up. */
export function timeEdits(workload: Workload): Promise<Pair<Timing>> {
  const { path, lineCount, rounds, line } = workload;
  return Rig.useAll(SIDES, async (rigs) => {
    const lines = Array.from({ length: lineCount }, (_, index) => line(index + 1, "old"));
    const samples = { pi: [] as Timing[], splice: [] as Timing[] };
    for (let round = 0; round < rounds; round++) {
      const at = WINDOW / 2 + Math.floor(((lineCount - WINDOW) * (round + 1)) / rounds);
      // A file that neither side has met before, so that nothing remembered from the last round helps.
      lines[0] = line(1, `round${round}`);
      const before = `${lines.join("\n")}\n`;
      lines[at - 1] = line(at, "new");
      for (const side of round % 2 ? (["pi", "splice"] as const) : (["splice", "pi"] as const)) {
        const rig = rigs[side];
        if (round % ROUNDS_PER_CONVERSATION === 0) await rig.reset();
        rig.put(path, before);
        samples[side].push(await timeRound(rig, side === "pi", workload, at));
        if (!rig.holds(path, `${lines.join("\n")}\n`)) throw new Error(`${side} wrote wrong bytes.`);
      }
    }
    return { pi: summarize(samples.pi), splice: summarize(samples.splice) };
  });
}

const readWindow = (rig: Rig, { path }: Workload, at: number): Promise<unknown> =>
  rig.send({ tool: "read", args: { path, offset: at - WINDOW / 2 + 1, limit: WINDOW } });

function editLine(rig: Rig, stock: boolean, { path, line }: Workload, at: number): Promise<unknown> {
  const place = stock ? { oldText: line(at, "old") } : { at: String(at) };
  return rig.send({ tool: "edit", args: { path, edits: [{ ...place, newText: line(at, "new") }] } });
}

async function timeRound(rig: Rig, stock: boolean, workload: Workload, at: number): Promise<Timing> {
  const started = performance.now();
  await readWindow(rig, workload, at);
  await editLine(rig, stock, workload, at);
  const elapsed = performance.now() - started;
  const usage = await rig.usage();
  return { turnMs: elapsed - usage.fsyncMs, firstMs: elapsed - usage.fsyncMs, ...usage };
}

function summarize(samples: readonly Timing[]): Timing {
  const warm = samples.slice(samples.length / 3);
  return {
    turnMs: median(warm.map((sample) => sample.turnMs)),
    toolMs: median(warm.map((sample) => sample.toolMs)),
    fsyncMs: median(warm.map((sample) => sample.fsyncMs)),
    firstMs: samples[0]!.firstMs,
    peakBytes: samples.at(-1)!.peakBytes,
  };
}

/** The turn of a new process's first edit, after a read and a pause. Like the other times, it leaves out the `fsync`. */
export async function timeFirstEdit(workload: Workload): Promise<Pair<number>> {
  const { path, lineCount, rounds, line } = workload;
  const at = lineCount >> 1;
  const textWith = (word: string): string =>
    Array.from({ length: lineCount }, (_, index) => `${line(index + 1, index + 1 === at ? word : "old")}\n`).join("");
  const time = (stock: boolean): Promise<number> =>
    Rig.use({ stock }, async (rig) => {
      rig.put(path, textWith("old"));
      await readWindow(rig, workload, at);
      await setTimeout(PAUSE_MS);
      const started = performance.now();
      await editLine(rig, stock, workload, at);
      const elapsed = performance.now() - started;
      if (!rig.holds(path, textWith("new"))) throw new Error("The first edit wrote wrong bytes.");
      return elapsed - (await rig.usage()).fsyncMs;
    });
  const samples: Pair<number>[] = [];
  while (samples.length < rounds) samples.push({ pi: await time(true), splice: await time(false) });
  return mediansOf(samples);
}

const mediansOf = (samples: readonly Pair<number>[]): Pair<number> => ({
  pi: median(samples.map(({ pi }) => pi)),
  splice: median(samples.map(({ splice }) => splice)),
});

/** From spawning Pi to its first answer. No other extension is loaded, which would hide the cost of Pi's loader. */
export async function timeStarts(rounds: number): Promise<Pair<number>> {
  const cwd = mkdtempSync(join(tmpdir(), "splice-bench-"));
  const env = { ...process.env, PI_OFFLINE: "1", PI_CODING_AGENT_DIR: join(cwd, "agent") };
  const start = async (...args: string[]): Promise<number> => {
    const started = performance.now();
    const pi = new PiProcess(["--no-session", ...args], { cwd, env });
    try {
      await pi.send({ type: "get_state" });
      return performance.now() - started;
    } finally {
      await pi.stop();
    }
  };
  try {
    const samples: Pair<number>[] = [];
    // One more, since the first fills Pi's cache of compiled extensions.
    while (samples.length <= rounds) samples.push({ pi: await start(), splice: await start("-e", PACKAGE_ROOT) });
    return mediansOf(samples.slice(1));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
