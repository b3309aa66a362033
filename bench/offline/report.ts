import { ALL_WAYS, ARM_NAMES, type Arm, type Comparison, type Task } from "./compare.ts";
import { hunksOf } from "./diff.ts";
import { PROMPT_BUDGET } from "./prompt.ts";
import { REFACTORS } from "./refactors.ts";
import { mean } from "./statistics.ts";
import { wholeLineCall } from "./stock-call.ts";
import { type Cell, table, times, verdict } from "./table.ts";
import { tokensOf } from "./tokens.ts";
import { FEW_HUNKS, isLong, isSmall, WAYS, type Way } from "./ways.ts";
import { costOf, type Spend, uncachedCostOf } from "./worker.ts";

type Measure = (spend: Spend) => number;

export const meanOf = (tasks: readonly Task[], arm: Arm, measure: Measure): number =>
  mean(tasks.map((task) => measure(task[arm])));

/** A ratio of totals, so a large change weighs as much as it costs. */
export const ratioOf = (tasks: readonly Task[], measure: Measure): number =>
  meanOf(tasks, "splice", measure) / meanOf(tasks, "pi", measure);

const doneIn = (tasks: readonly Task[], ...ways: Way[]): Task[] => tasks.filter(({ way }) => ways.includes(way));

/** The ways that some change suited, each with its tasks. */
export const byWay = (tasks: readonly Task[]): [Way, Task[]][] =>
  Object.values(ALL_WAYS)
    .map((way): [Way, Task[]] => [way, doneIn(tasks, way)])
    .filter(([, own]) => own.length > 0);

const small = (tasks: readonly Task[]): Task[] => tasks.filter(({ changes }) => changes.every(isSmall));
const editCall: Measure = (spend) => spend.editCall;

function targetTable({ tasks, prompt }: Comparison): string {
  const row = (title: string, ceiling: number, value: number, show: (value: number) => Cell = times): Cell[] => [
    title,
    show(value),
    show(ceiling),
    verdict(value, ceiling),
  ];
  const cost = (own: readonly Task[]): number => ratioOf(own, costOf);
  const whole = small(doneIn(tasks, WAYS.whole));
  const result = meanOf(whole, "splice", (spend) => spend.result);
  return table([
    ["Against Pi's own tools", "Measured", "Target", "Verdict"],
    row("Extra prompt per request, tokens", PROMPT_BUDGET, prompt.extra, Number),
    row(`Edit call, up to ${FEW_HUNKS} hunks`, 0.85, ratioOf(whole, editCall)),
    row("Edit result for those, tokens", 170, result, Number),
    row("Cost of grep, then edit", 0.9, cost(doneIn(tasks, WAYS.grep))),
    row("Cost of a wrap, move or delete", 0.5, cost(doneIn(tasks, REFACTORS.wrap, REFACTORS.move, REFACTORS.delete))),
    row("Cost of an outline, then symbols", 0.7, cost(doneIn(tasks, WAYS.outline))),
    row("Cost of a whole read, then a small change", 1.1, cost(whole)),
    row("Cost of several rounds of small edits", 1.1, cost(doneIn(tasks, WAYS.rounds))),
  ]);
}

function costTable(tasks: readonly Task[]): string {
  const rows = byWay(tasks).map(([{ title }, own]) => [
    title,
    own.length,
    times(ratioOf(own, costOf)),
    times(ratioOf(small(own), costOf)),
    times(ratioOf(own, uncachedCostOf)),
    times(ratioOf(own, editCall)),
  ]);
  return table([["Way of working", "Jobs", "Cost", "Small jobs", "Uncached", "Edit call"], ...rows]);
}

function tokenTable(tasks: readonly Task[]): string {
  const measures: Measure[] = [(spend) => spend.read, (spend) => spend.call, (spend) => spend.result, costOf];
  const both = (own: readonly Task[], measure: Measure): string =>
    ARM_NAMES.map((arm) => Math.round(meanOf(own, arm, measure)).toLocaleString("en")).join(" / ");
  const rows = byWay(tasks).map(([{ title }, own]) => [title, ...measures.map((measure) => both(own, measure))]);
  return table([["Tokens, Pi / pi-splice", "Reads", "Calls", "Edit results", "Cost"], ...rows]);
}

function callTable(tasks: readonly Task[]): string {
  const row = (title: string, own: readonly Task[]): Cell[] => {
    const [ours, smallest] = [meanOf(own, "splice", editCall), meanOf(own, "pi", editCall)];
    const wholeLines = mean(own.map(({ changes }) => tokensOf("edit") + tokensOf(wholeLineCall(changes[0]!).args)));
    return [title, own.length, ours, smallest, times(ours / smallest), wholeLines, times(ours / wholeLines)];
  };
  const oneHunk = tasks.filter(({ changes }) => hunksOf(changes[0]!).length === 1);
  return table([
    ["Edit call", "Changes", "pi-splice", "Pi, shortest", "Ratio", "Pi, whole lines", "Ratio"],
    row("All changes", tasks),
    row(`Up to ${FEW_HUNKS} hunks`, small(tasks)),
    row("One hunk", oneHunk),
  ]);
}

export function report(comparison: Comparison): string {
  const { tasks, failures } = comparison;
  const searched = doneIn(tasks, WAYS.window).filter(({ changes }) => changes.every(isLong));
  const againstSearch = meanOf(doneIn(tasks, WAYS.outline), "splice", costOf) / meanOf(searched, "pi", costOf);
  return [
    targetTable(comparison),
    costTable(tasks),
    `The outline against a Pi that searches and reads windows of the same files: ${times(againstSearch)}`,
    tokenTable(tasks),
    callTable(doneIn(tasks, WAYS.whole)),
    [`Jobs left out because an arm failed: ${failures.length}`, ...failures.map((text) => JSON.stringify(text))].join(
      "\n",
    ),
  ].join("\n\n");
}
