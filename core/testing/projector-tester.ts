import type { Config } from "../contract/config.ts";
import type { Projector } from "../contract/reading.ts";
import { ReadTrial } from "./read-trial.ts";
import { CRASH, type Fault, faultOfResult, outlastsAbort, type Patterns, type Tester } from "./tester.ts";
import { zipAround } from "./zip.ts";

export interface Sample {
  /** A file name that the projector matches. */
  readonly name: string;
  readonly content: string | Uint8Array;
  readonly selector?: string;
  /** A phrase to search for. The result is then the search's. */
  readonly find?: string;
  /** What the result must contain. */
  readonly shows?: Patterns;
  /** For a file that must be refused: what the message must contain. */
  readonly refusal?: Patterns;
}

export const projectorTester = (projector: Projector, defaults: Config): Tester<Sample> => ({
  keys: [
    ["name", "content"],
    ["selector", "find", "shows", "refusal"],
  ],
  titleOf: ({ name, selector, find }) => [name, selector].filter(Boolean).join(":") + (find ? `, find ${find}` : ""),
  async run(sample, folder) {
    const trial = new ReadTrial(projector, sample, defaults, folder);
    const { text, refused, projected } = await trial.read();
    const untaken = !refused && !projected && sample.refusal === undefined;
    const variations = Object.entries(VARIATIONS).map(([name, vary]) => [name, () => vary(trial, text)]);
    return {
      text,
      fault: untaken ? "the projector did not take it" : faultOfResult({ text, refused }, sample),
      variations: refused ? {} : Object.fromEntries(variations),
    };
  },
});

/** Without line numbers, which text has in a zip and lacks in a view of a local text file. */
const bodyOf = (text: string): string[] =>
  text
    .replace(/^(\d+(@\d+)?:)+/gm, "")
    .split("\n")
    .filter((row) => !row.startsWith("["));

/** A few words from all through a result. One hit is enough, since a view may add labels that a scan leaves out. */
function wordsIn(text: string): string[] {
  const words = bodyOf(text).flatMap((row) => row.match(/\p{L}{3,40}/gu) ?? []);
  return [...new Set([1, 0.75, 0.5, 0.25, 0].flatMap((share) => words[Math.floor(share * (words.length - 1))] ?? []))];
}

async function faultOfHits(trial: ReadTrial, hits: string): Promise<Fault> {
  for (const [, quoted, plain] of hits.matchAll(/^\[selector (?:(".*")|(.*?))(?:, ranges [\d-]+)?\]$/gm)) {
    const selector = quoted ? JSON.parse(quoted) : plain;
    const { text, refused } = await trial.read({ selector, find: undefined });
    if (refused) return `the part that a hit names, ${JSON.stringify(selector)}, is refused: ${text}`;
  }
  return undefined;
}

/** The cases that every sample gets unasked. Each has the sample's own result, and returns the fault that it finds. */
const VARIATIONS: Record<string, (trial: ReadTrial, expected: string) => Promise<Fault>> = {
  async oversized(trial) {
    const { projector, sample } = trial;
    const options = { ...projector.options, bounds: { inputBytes: sample.content.length - 1 } };
    const { text, refused, projected } = await trial.read({ projector: { ...projector, options } });
    return refused && !projected ? undefined : `it was not refused:\n${text}`;
  },

  async "cut short"(trial) {
    const { content } = trial.sample;
    for (const length of new Set([content.length - 1, content.length >> 1, Math.min(8, content.length >> 2)])) {
      const { text, refused } = await trial.read({ content: content.subarray(0, length) });
      if (refused && CRASH.test(text))
        return `at ${length} bytes, the message should say that the file is damaged: ${text}`;
    }
    return undefined;
  },

  async aborted(trial) {
    const { projector } = trial;
    const late = await outlastsAbort(projector.project.bind(projector), (project, signal) =>
      trial.read({ projector: { ...projector, project }, signal }),
    );
    return late ? "it went on working. Heed context.signal, or use context.isolate." : undefined;
  },

  async "inside a zip"(trial, expected) {
    const { name, content, selector } = trial.sample;
    const zipped = { name: "wrapped.zip", content: zipAround(name, content) };
    const { text } = await trial.read({ ...zipped, selector: [name, selector].filter(Boolean).join(":") });
    // A longer address leaves a full page less room, so the shorter text need only begin the other.
    const [rows, expectedRows] = [bodyOf(text), bodyOf(expected)];
    const cut = /^\[Cut /m.test(text);
    const same = String(rows) === String(cut ? expectedRows.slice(0, rows.length) : expectedRows);
    return same
      ? undefined
      : `it reads otherwise. Use input.bytes() or input.file(), as a member has no localPath:\n${text}`;
  },

  async searched(trial, expected) {
    const phrases = trial.sample.find ? [trial.sample.find] : wordsIn(expected);
    let text = "";
    for (const find of phrases) {
      const search = await trial.read({ find });
      if (search.refused) return `the search for "${find}" is refused: ${search.text}`;
      text = search.text;
      if (!/^\[No hits/m.test(text)) return faultOfHits(trial, text);
    }
    return phrases.length === 0 || trial.sample.find
      ? undefined
      : `find misses words that the read shows (${phrases.join(", ")}). A scan must give all the text:\n${text}`;
  },

  async omissions(trial) {
    for (const { part } of (await trial.read()).omissions) {
      const { text, refused } =
        part === undefined ? { text: "", refused: false } : await trial.read({ selector: part });
      if (refused) return `the part that it offers, ${JSON.stringify(part)}, is refused: ${text}`;
    }
    return undefined;
  },
};
