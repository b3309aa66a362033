// Rechecks what is stored. It scores and adds up by itself, without score.ts, so that a fault there shows here.
import { isDeepStrictEqual as same } from "node:util";
import { expectedFiles, fixtureDigest, sha256 } from "./fixture.ts";
import { FIXTURES, fixtureNamed } from "./fixtures/index.ts";
import { ARMS, EDITORS, isScripted, type Run, type Trial } from "./format.ts";
import { renderReport } from "./report.ts";
import { aliasOf, sanitized } from "./sanitize.ts";
import { schedule } from "./schedule.ts";
import { load, RAW, REPORT, SUMS, serialized, workspacePath } from "./store.ts";
import { readTree, type Tree } from "./tree.ts";

type Faults = Generator<string>;

function* checksums(tree: Tree): Faults {
  const list = tree.get(SUMS);
  if (!list) return yield `${SUMS} is missing`;
  const lines = list.toString().split("\n").filter(Boolean);
  const listed = new Map(lines.map((line) => [line.slice(66), line.slice(0, 64)]));
  for (const path of listed.keys()) if (!tree.has(path)) yield `${path} is missing`;
  for (const [path, bytes] of tree) {
    if (path === SUMS || listed.get(path) === sha256(bytes)) continue;
    yield listed.has(path) ? `${path} does not match its checksum` : `${path} has no checksum`;
  }
}

function* plan({ settings, trials, complete, scripted }: Run): Faults {
  const planned = settings.models.length * Object.keys(settings.fixtures).length * settings.trials * ARMS.length;
  if (complete !== (trials.length === planned)) yield `${trials.length} trials are stored, and ${planned} were planned`;
  const slots = schedule({ ...settings, trials: Math.min(settings.trials, trials.length) }).slice(0, trials.length);
  const stored = trials.map(({ model, fixture, round, arm }) => ({ model, fixture, round, arm }));
  if (!same(stored, slots)) yield "the trials are not those that the settings and seed give";
  if (settings.models.some((model) => isScripted(model) !== scripted))
    yield "the scripted mark does not fit the models";
}

function* rescored(trial: Trial, files: Trial["files"], maxCalls: number): Faults {
  if (!same(files, trial.files)) yield "the stored workspace is not the recorded one";
  const expected = Object.entries(expectedFiles(fixtureNamed(trial.fixture)));
  const exact = same(files, Object.fromEntries(expected.map(([path, text]) => [path, sha256(text)])));
  const passed = exact && trial.end === "finished";
  if (passed !== trial.passed) yield passed ? "recorded as failed, but it passes" : "recorded as passed, but it fails";
  const [first] = trial.calls.filter((call) => EDITORS.includes(call.tool));
  if ((first?.outcome === "ok") !== trial.firstEditAccepted) yield "the first edit's score does not fit the calls";
  if (trial.calls.length > maxCalls !== (trial.end === "call-limit")) yield "its end does not fit the call limit";
}

function* scores(run: Run, tree: Tree): Faults {
  const unclaimed = new Set([...tree.keys()].filter((path) => ![RAW, REPORT, SUMS].includes(path)));
  for (const [index, trial] of run.trials.entries()) {
    const folder = `${workspacePath(index)}/`;
    const paths = run.kind === "run" ? [...unclaimed].filter((path) => path.startsWith(folder)) : [];
    for (const path of paths) unclaimed.delete(path);
    const found = Object.fromEntries(paths.map((path) => [path.slice(folder.length), sha256(tree.get(path)!)]));
    // A bundle has only its workspaces' digests.
    const files = run.kind === "run" ? found : trial.files;
    for (const fault of rescored(trial, files, run.settings.maxCalls)) yield `trial ${index + 1}: ${fault}`;
  }
  for (const path of unclaimed) yield `${path} is no part of the ${run.kind}`;
}

function* totals(run: Run): Faults {
  const groups = run.settings.models.flatMap((model) => ARMS.map((arm) => ({ model, arm })));
  const stored = run.totals.map(({ model, arm }) => ({ model, arm }));
  if (!same(stored, groups)) yield "the totals are not one for each model and arm";
  for (const { model, arm, ...recorded } of run.totals) {
    const counted: Record<string, number> = {};
    const add = (amounts: object): void => {
      for (const [key, amount] of Object.entries(amounts)) counted[key] = (counted[key] ?? 0) + Number(amount);
    };
    for (const { calls, replies, passed, firstEditAccepted, ms, ...slot } of run.trials) {
      if (slot.model !== model || slot.arm !== arm) continue;
      add({ trials: 1, passed, firstEditAccepted, ms });
      for (const call of calls) add({ calls: 1, toolErrors: call.outcome === "error" });
      for (const reply of replies) add(reply);
    }
    for (const [key, amount] of Object.entries(recorded)) {
      const sum = counted[key] ?? 0;
      if (amount !== sum) yield `${model}, ${arm}: the total of ${key} is ${sum}, not ${amount}`;
    }
  }
}

/** Everything that is wrong with a stored run or bundle. */
export function* audit(folder: string): Faults {
  const run = load(folder);
  const tree = readTree(folder);
  yield* checksums(tree);
  const known = new Map(FIXTURES.map((fixture) => [fixture.name, fixtureDigest(fixture)]));
  const used = new Set([...Object.keys(run.settings.fixtures), ...run.trials.map((trial) => trial.fixture)]);
  const other = [...used].filter((name) => !known.has(name) || known.get(name) !== run.settings.fixtures[name]);
  if (other.length)
    return yield `${other.join(", ")}: not this version's fixture. Use pi-splice ${run.versions.splice}`;
  if (tree.get(RAW)!.toString() !== serialized(run)) yield `${RAW} is not as the bench writes it`;
  yield* plan(run);
  yield* scores(run, tree);
  yield* totals(run);
  if (tree.get(REPORT)?.toString() !== renderReport(run)) yield `${REPORT} is not the report of ${RAW}`;
  if (run.kind === "bundle" && !same(run, sanitized(run, run.settings.models))) yield "the bundle is not sanitized";
}

/** Which names are withheld depends on who published, so either form of a name is accepted. */
export function isBundleOf(bundle: Run, run: Run): boolean {
  const names = run.settings.models.map((model, index) =>
    bundle.settings.models[index] === model ? model : aliasOf(model, index),
  );
  return same(bundle, sanitized(run, names));
}

export function failure(folder: string, faults: readonly string[]): Error {
  return new Error([`${folder} does not verify:`, ...faults].join("\n  - "));
}
