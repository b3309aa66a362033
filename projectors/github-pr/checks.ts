import type { Check } from "./queries.ts";
import { words } from "./render.ts";

const QUIET_CHECKS = ["success", "skipped", "neutral"];

/** A check that needs attention gets a line and its link; the others share a line. */
export function renderChecks(checks: readonly Check[]): string[] {
  const byOutcome = Map.groupBy(latestRuns(checks), (check) => words(check.conclusion ?? check.state ?? "pending"));
  const loud = [...byOutcome]
    .filter(([outcome]) => !QUIET_CHECKS.includes(outcome))
    .flatMap(([outcome, group]) =>
      group.map(({ name, description, detailsUrl }) =>
        [`${outcome}:`, name, description && `(${description})`, detailsUrl].filter(Boolean).join(" "),
      ),
    );
  const quiet = QUIET_CHECKS.flatMap((outcome) => {
    const names = byOutcome.get(outcome)?.map((check) => check.name);
    return names ? [`${outcome}: ${names.join(", ")}`] : [];
  });
  return [...loud, ...quiet];
}

/** GitHub lists every run. As in `gh pr checks`, a check is its name, workflow and event, and its last start counts. */
function latestRuns(runs: readonly Check[]): Check[] {
  // A run that waits in the queue has no start yet, and is the newest.
  const startOf = (run: Check): string => run.startedAt ?? run.createdAt ?? (run.conclusion || run.state ? "" : "~");
  const checks = Map.groupBy(runs, (run) => JSON.stringify([run.name, originOf(run), Boolean(run.state)]));
  const latest = [...checks.values()].map((all) =>
    all.reduce((last, run) => (startOf(run) >= startOf(last) ? run : last)),
  );
  const byName = Map.groupBy(latest, ({ name }) => name);
  return latest.map((run) => {
    const origin = byName.get(run.name)!.length > 1 && originOf(run);
    return origin ? { ...run, name: `${run.name} (${origin})` } : run;
  });
}

function originOf({ checkSuite }: Check): string {
  const run = checkSuite?.workflowRun;
  return run ? [run.workflow.name, run.event].filter(Boolean).join(" on ") : "";
}
