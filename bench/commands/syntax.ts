import { monitorEventLoopDelay } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { Change, Compute, Guard, Splice } from "../../core/api.ts";
import { compute } from "../../core/isolation/pool.ts";
import { Document } from "../../core/text/document.ts";
import { checkedLanguageOf } from "../../projectors/code/parse/languages.ts";
import { syntax } from "../../projectors/code/syntax/index.ts";
import { loadChanges } from "../history.ts";
import { hunksOf } from "../offline/diff.ts";
import { median, sum } from "../offline/statistics.ts";
import { table } from "../offline/table.ts";

export const summary = "False syntax notes on real changes, slips that are caught, and the time that the check takes";

const USAGE = `${summary}

Usage: npm run bench -- syntax [SOURCE...]

A source is a git repository's path or NAME@OLD..NEW[:FOLDER]. Every note on a real change counts as false.
A slip drops or doubles the first line from the change on that only closes a block.`;

const CLOSER = /^\s*(\}[)\];,]*|end|fi|done)$/;
/** Files of about 1,000 lines. */
const TIMED_LINES = [800, 1_250] as const;

interface Trial {
  readonly language: string;
  readonly falseNote: boolean;
  readonly caught: readonly boolean[];
  readonly ms?: number;
}

export default async function measure(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { help: { type: "boolean" } },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  const changes = (await loadChanges(positionals)).flatMap((real) => {
    const language = checkedLanguageOf(real.path);
    if (!language) return [];
    return [{ language, path: real.path, change: Document.parse(real.before).splice(hunksOf(real)) }];
  });
  if (changes.length === 0) throw new Error("Found no change to a file in a language that is checked.");

  const guard = syntax();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const trials: Trial[] = [];
  delay.enable();
  for (const { language, path, change } of changes) {
    const started = performance.now();
    const note = await noteOn(guard, path, change);
    const ms = performance.now() - started;
    if (note) console.log(`${path}: ${note}`);
    const caught: boolean[] = [];
    for (const slip of slipsNear(change)) caught.push(Boolean(await noteOn(guard, path, change.after.splice([slip]))));
    const { lineCount } = change.after;
    const isTimed = lineCount >= TIMED_LINES[0] && lineCount <= TIMED_LINES[1];
    const isWarm = trials.some((trial) => trial.language === language);
    trials.push({ language, falseNote: Boolean(note), caught, ms: isTimed && isWarm ? ms : undefined });
  }
  delay.disable();

  const groups = [...Map.groupBy(trials, ({ language }) => language)].sort(([a], [b]) => a.localeCompare(b));
  console.log(
    table([
      ["Language", "Changes", "False notes", "Slips", "Caught", "Timed files", "Median ms", "Worst ms"],
      ...groups.map(([language, group]) => rowOf(language, group)),
      rowOf("all", trials),
    ]),
  );
  console.log(`\nTimes are for a warm parser and a file of ${TIMED_LINES.join(" to ")} lines that it has not seen.`);
  console.log(`Longest stall of the event loop, first use included: ${Math.round(delay.max / 1e6)} ms.`);
}

async function noteOn(guard: Guard, path: string, change: Change): Promise<string | undefined> {
  await setImmediate();
  const file = { path, realPath: path, document: change.before, digest: "", size: 0, encoding: "UTF-8" };
  const stop = new AbortController();
  const inChild: Compute = (module, argument, signal = stop.signal) => compute(module, argument, signal);
  const verdict = await guard.check(
    { origin: "edit", editor: "bench", file, change },
    { bounds: guard.bounds, signal: stop.signal, compute: inChild },
  );
  stop.abort();
  return verdict && "note" in verdict ? verdict.note : undefined;
}

function slipsNear({ after, hunks }: Change): Splice[] {
  for (let line = hunks[0]?.start ?? 1; line <= after.lineCount; line++) {
    const text = after.line(line);
    if (CLOSER.test(text)) return [[], [text, text]].map((newLines) => ({ startLine: line, deleteCount: 1, newLines }));
  }
  return [];
}

function rowOf(name: string, trials: readonly Trial[]): (string | number)[] {
  const share = (flags: boolean[]): string => {
    const hits = sum(flags.map(Number));
    return flags.length ? `${hits} (${((100 * hits) / flags.length).toFixed(1)}%)` : "-";
  };
  const caught = trials.flatMap((trial) => trial.caught);
  const times = trials.flatMap(({ ms }) => ms ?? []);
  const timing = times.length ? [median(times), Math.max(...times)] : ["-", "-"];
  const falseNotes = share(trials.map(({ falseNote }) => falseNote));
  return [name, trials.length, falseNotes, caught.length, share(caught), times.length, ...timing];
}
