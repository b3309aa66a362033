import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, printable } from "../../core/messages/words.ts";
import { PACKAGE_ROOT } from "../../test/support/scripted/scripted-pi.ts";
import { fixtureNamed } from "./fixtures/index.ts";
import { FORMAT, isScripted, type Run, type Settings } from "./format.ts";
import { complaint, piVersion } from "./models.ts";
import { SOLVER } from "./private-pi.ts";
import { verdict } from "./report.ts";
import { type Slot, schedule } from "./schedule.ts";
import { totalsOf, wrongFiles } from "./score.ts";
import { save, workspacePath } from "./store.ts";
import { writeTree } from "./tree.ts";
import { type Attempt, runTrial } from "./trial.ts";

const WARM_UP_LIMITS = { timeout: 120, maxCalls: 20 };

export function newRun(settings: Settings): Run {
  const { version } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
  return {
    format: FORMAT,
    kind: "run",
    id: `${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}-${randomBytes(2).toString("hex")}`,
    scripted: settings.models.some(isScripted),
    complete: false,
    versions: { splice: version, pi: piVersion(), node: process.versions.node },
    settings,
    totals: totalsOf(settings.models, []),
    trials: [],
  };
}

export function slotLine({ model, fixture, arm }: Slot, index: number, all: readonly Slot[]): string {
  return printable(`[${index + 1}/${all.length}] ${model} ${fixture} ${arm}`);
}

function outcomeLine({ trial, problem }: Attempt): string {
  const wrong = trial.end === "finished" ? wrongFiles(fixtureNamed(trial.fixture), trial.files).join(", ") : "";
  const why = problem ? complaint(problem) : wrong;
  return printable(`${verdict(trial)} in ${(trial.ms / 1000).toFixed(1)} s${why && `: ${why}`}`);
}

function whyStopped(error: unknown, signal: AbortSignal): string {
  return signal.aborted ? "Interrupted." : complaint(messageOf(error));
}

/** Pi compiles an extension's files on their first use after an install, which must not count as a trial's time. */
export async function warmUp(settings: Settings, signal: AbortSignal): Promise<void> {
  const fixture = Object.keys(settings.fixtures)[0]!;
  await runTrial({ model: SOLVER, fixture, round: 0, arm: "splice" }, WARM_UP_LIMITS, signal).catch((error) => {
    throw new Error(whyStopped(error, signal));
  });
}

/** Runs the trials one at a time, saving after each, so that a stop loses nothing that was paid for. */
export async function carryOut(run: Run, folder: string, signal: AbortSignal): Promise<void> {
  const slots = schedule(run.settings);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  save(folder, run);
  for (const [index, slot] of slots.entries()) {
    process.stderr.write(`${slotLine(slot, index, slots)} ... `);
    const attempt = await runTrial(slot, run.settings, signal).catch((error) => {
      console.error("stopped");
      throw new Error(`${whyStopped(error, signal)} The trials so far are in ${folder}`);
    });
    writeTree(join(folder, workspacePath(index)), attempt.workspace);
    run.trials.push(attempt.trial);
    run.totals = totalsOf(run.settings.models, run.trials);
    run.complete = run.trials.length === slots.length;
    save(folder, run);
    console.error(outcomeLine(attempt));
  }
}
