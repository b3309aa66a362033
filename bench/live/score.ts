import { expectedFiles, type Fixture, sha256 } from "./fixture.ts";
import { ARMS, EDITORS, type Total, type Trial, type Usage } from "./format.ts";

/** Each file that is changed wrongly, missing or extra. */
export function wrongFiles(fixture: Fixture, files: Trial["files"]): string[] {
  const expected = new Map(Object.entries(expectedFiles(fixture)).map(([path, text]) => [path, sha256(text)]));
  return [...new Set([...expected.keys(), ...Object.keys(files)])].filter((path) => files[path] !== expected.get(path));
}

export function score(
  fixture: Fixture,
  { end, files, calls }: Pick<Trial, "end" | "files" | "calls">,
): Pick<Trial, "passed" | "firstEditAccepted"> {
  return {
    passed: end === "finished" && wrongFiles(fixture, files).length === 0,
    firstEditAccepted: calls.find(({ tool }) => EDITORS.includes(tool))?.outcome === "ok",
  };
}

export function sumOf(trials: readonly Trial[]): Omit<Total, "model" | "arm"> {
  const calls = trials.flatMap((trial) => trial.calls);
  const used = (kind: keyof Usage): number =>
    trials.flatMap((trial) => trial.replies).reduce((sum, reply) => sum + reply[kind], 0);
  return {
    trials: trials.length,
    passed: trials.filter((trial) => trial.passed).length,
    firstEditAccepted: trials.filter((trial) => trial.firstEditAccepted).length,
    calls: calls.length,
    toolErrors: calls.filter((call) => call.outcome === "error").length,
    ms: trials.reduce((sum, trial) => sum + trial.ms, 0),
    input: used("input"),
    output: used("output"),
    cacheRead: used("cacheRead"),
    cacheWrite: used("cacheWrite"),
    dollars: used("dollars"),
  };
}

export function totalsOf(models: readonly string[], trials: readonly Trial[]): Total[] {
  return models.flatMap((model) =>
    ARMS.map((arm) => ({ model, arm, ...sumOf(trials.filter((trial) => trial.model === model && trial.arm === arm)) })),
  );
}
