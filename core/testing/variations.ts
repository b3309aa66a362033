import { setTimeout } from "node:timers/promises";
import type { Projector } from "../contract/reading.ts";
import type { Trial } from "./trial.ts";
import { zipAround } from "./zip.ts";

/** How long a projector may go on working after an abort. */
const GRACE_MS = 5_000;

/** The words of a fault in code, or of a parser that had to be killed. They tell a model nothing about its file. */
const CRASH =
  /Cannot (read|destructure|set) propert|is not (a function|iterable|defined)|call stack size|out of range|outside (buffer|the) bounds|without an answer|\((timeoutMs|memoryBytes)\)/;

const bodyOf = (text: string): string[] => text.split("\n").filter((row) => !row.startsWith("["));

/** The cases that every sample gets unasked. Each has the sample's own result, and returns the fault that it finds. */
export const VARIATIONS: Record<string, (trial: Trial, expected: string) => Promise<string | undefined>> = {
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
    const abort = new AbortController();
    let work: Promise<unknown> = Promise.resolve();
    const project: Projector["project"] = (input, context) => {
      const projection = (async () => trial.projector.project(input, context))();
      work = projection.catch(() => {});
      abort.abort();
      return projection;
    };
    await trial.read({ projector: { ...trial.projector, project }, signal: abort.signal });
    const patience = new AbortController();
    const late = await Promise.race([work.then(() => false), setTimeout(GRACE_MS, true, { signal: patience.signal })]);
    patience.abort();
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

  async omissions(trial) {
    for (const { part } of (await trial.read()).omissions) {
      const { text, refused } =
        part === undefined ? { text: "", refused: false } : await trial.read({ selector: part });
      if (refused) return `the part that it offers, ${JSON.stringify(part)}, is refused: ${text}`;
    }
    return undefined;
  },
};
