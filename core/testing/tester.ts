// What the testers of projectors, editors and guards share.
import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { soundPart } from "../config/validate.ts";
import type { Plugin } from "../contract/plugin.ts";
import { clip } from "../messages/words.ts";

type Pattern = string | RegExp;

export type Patterns = Pattern | readonly Pattern[];

export type Fault = string | undefined;

/** How long a plugin may go on working after an abort. */
const GRACE_MS = 5_000;

/** The words of a fault in code, or of a plugin that had to be stopped. They tell a model nothing about its file. */
export const CRASH =
  /Cannot (read|destructure|set) propert|is not (a function|iterable|defined)|call stack size|out of range|outside (buffer|the) bounds|without an answer|\((timeoutMs|memoryBytes)\)/;

export interface Tester<Sample> {
  /** A sample's keys. Those that it must have come first. */
  readonly keys: readonly [required: readonly string[], optional: readonly string[]];
  titleOf(sample: Sample): string;
  /** Tries a sample as it is, and names the cases that it then gets unasked. */
  run(
    sample: Sample,
    folder: string,
  ): Promise<{ text: string; fault?: string; variations: Record<string, () => Promise<Fault>> }>;
}

/** Returns what the model would see of each sample, or rejects with every fault found. */
export async function runTester<Sample extends object>(
  plugin: Plugin,
  samples: readonly Sample[],
  tester: Tester<Sample>,
): Promise<string[]> {
  const faults = (await soundPart({ plugins: [plugin] }, [])).faults.map(({ text }) => text);
  if (samples.length === 0) faults.push("there are no samples");
  // Node runs tests without checking their types, and a misspelt `shows` would check nothing.
  const valid = tester.keys.flat();
  for (const keys of samples.map(Object.keys)) {
    for (const key of keys.filter((key) => !valid.includes(key)))
      faults.push(`a sample has the unknown key "${key}" (valid: ${valid.join(", ")})`);
    for (const key of tester.keys[0].filter((key) => !keys.includes(key))) faults.push(`a sample lacks "${key}"`);
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));

  const texts: string[] = [];
  const folder = await realpath(await mkdtemp(join(tmpdir(), "pi-splice-tester-")));
  try {
    for (const sample of samples) {
      const title = tester.titleOf(sample);
      const { text, fault, variations } = await tester.run(sample, folder);
      texts.push(text);
      if (fault) faults.push(`${title}: ${fault}:\n${clip(text, 2000)}`);
      for (const [name, variation] of Object.entries(fault ? {} : variations)) {
        const found = await variation();
        if (found) faults.push(`${title}, ${name}: ${clip(found, 2000)}`);
      }
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return texts;
}

/** How a result differs from a sample's `refusal` or, if it has none, from what it `shows`. */
export function faultOfResult(
  { text, refused }: { text: string; refused: boolean },
  { shows = [], refusal }: { shows?: Patterns; refusal?: Patterns },
): Fault {
  if (refused !== (refusal !== undefined)) return refused ? "it was refused" : "it was not refused";
  const missing = [refusal ?? shows]
    .flat()
    .find((pattern) => (typeof pattern === "string" ? !text.includes(pattern) : text.search(pattern) < 0));
  return missing === undefined ? undefined : `the result lacks ${missing}`;
}

/** Aborts as soon as `hook` has been called. `attempt` runs the pipeline with the given hook in its place. */
export async function outlastsAbort<Args extends unknown[], Answer>(
  hook: (...args: Args) => Answer | Promise<Answer>,
  attempt: (hook: (...args: Args) => Promise<Answer>, signal: AbortSignal) => Promise<unknown>,
): Promise<boolean> {
  const abort = new AbortController();
  const started = Promise.withResolvers<{ work: Promise<unknown> }>();
  const attempted = attempt((...args) => {
    const answer = (async () => hook(...args))();
    started.resolve({ work: answer.catch(() => {}) });
    abort.abort();
    return answer;
  }, abort.signal);
  const { work } = await Promise.race([started.promise, attempted.then(() => ({ work: undefined }))]);
  const patience = new AbortController();
  const ended = Promise.all([work, attempted]).then(() => false);
  return Promise.race([ended, setTimeout(GRACE_MS, true, { signal: patience.signal })]).finally(() => patience.abort());
}
