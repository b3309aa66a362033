import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { faultsOfConfig } from "../config/validate.ts";
import type { Config } from "../contract/config.ts";
import type { Projector } from "../contract/reading.ts";
import { clip } from "../text/words.ts";
import { Trial } from "./trial.ts";
import { VARIATIONS } from "./variations.ts";

type Pattern = string | RegExp;

export interface Sample {
  /** A file name that the projector matches. */
  readonly name: string;
  readonly content: string | Uint8Array;
  readonly selector?: string;
  /** What the result must contain. */
  readonly shows?: Pattern | readonly Pattern[];
  /** For a file that must be refused: what the message must contain. */
  readonly refusal?: Pattern;
}

const SAMPLE_KEYS = ["name", "content", "selector", "shows", "refusal"];

export async function runTester(projector: Projector, samples: readonly Sample[], defaults: Config): Promise<string[]> {
  const faults = await faultsOfConfig({ plugins: [projector] }, []);
  if (samples.length === 0) faults.push("there are no samples");
  // Node runs tests without checking their types, and a misspelt `shows` would check nothing.
  for (const key of samples.flatMap(Object.keys).filter((key) => !SAMPLE_KEYS.includes(key)))
    faults.push(`a sample has the unknown key "${key}" (valid: ${SAMPLE_KEYS.join(", ")})`);
  if (faults.length > 0) throw new Error(faults.join("\n"));

  const texts: string[] = [];
  const folder = await mkdtemp(join(tmpdir(), "pi-splice-tester-"));
  try {
    for (const sample of samples) {
      const title = [sample.name, sample.selector].filter(Boolean).join(":");
      const trial = new Trial(projector, sample, defaults, folder);
      const { text, refused, projected } = await trial.read();
      texts.push(text);
      const missing = [sample.refusal ?? sample.shows ?? []].flat().find((pattern) => !contains(text, pattern));
      const fault =
        (refused && sample.refusal === undefined && "it was refused") ||
        (!refused && sample.refusal !== undefined && "it was not refused") ||
        (!refused && !projected && "the projector did not take it") ||
        (missing !== undefined && `the result lacks ${missing}`);
      if (fault) faults.push(`${title}: ${fault}:\n${clip(text, 2000)}`);
      if (fault || refused) continue;
      for (const [name, variation] of Object.entries(VARIATIONS)) {
        const found = await variation(trial, text);
        if (found) faults.push(`${title}, ${name}: ${clip(found, 2000)}`);
      }
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return texts;
}

function contains(text: string, pattern: Pattern): boolean {
  return typeof pattern === "string" ? text.includes(pattern) : text.search(pattern) >= 0;
}
