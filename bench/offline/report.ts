import { ARM_NAMES, ARMS, type Arm, type Comparison, type Task } from "./compare.ts";
import { PROMPT_BUDGET } from "./prompt.ts";
import { mean, median } from "./statistics.ts";
import { wholeLineCall } from "./stock-call.ts";
import { type Cell, mebibytes, table, times, verdict } from "./table.ts";
import { tokensOf } from "./tokens.ts";
import { FEW_HUNKS, LONG_FILE, WAYS, type Way } from "./ways.ts";
import { costOf, type Spend, uncachedCostOf } from "./worker.ts";

type Measure = (spend: Spend) => number;

export const meanOf = (tasks: readonly Task[], arm: Arm, measure: Measure): number =>
  mean(tasks.map((task) => measure(task[arm])));

/** A ratio of totals, so a large change weighs as much as it costs. */
export const ratioOf = (tasks: readonly Task[], arm: Arm, measure: Measure): number =>
  meanOf(tasks, arm, measure) / meanOf(tasks, "pi", measure);

/** The ways that some change suited, each with its tasks. */
export const byWay = (tasks: readonly Task[]): [Way, Task[]][] =>
  Object.values(WAYS)
    .map((way): [Way, Task[]] => [way, tasks.filter((task) => task.way === way)])
    .filter(([, own]) => own.length > 0);

const small = (tasks: readonly Task[]): Task[] => tasks.filter((task) => task.hunks <= FEW_HUNKS);

function wayTable(way: Way, tasks: readonly Task[]): string {
  const rows = ARM_NAMES.map((arm) => [
    ARMS[arm].title,
    ...(["prompt", "read", "call", "result"] as const).map((part) => meanOf(tasks, arm, (spend) => spend[part])),
    meanOf(tasks, arm, costOf),
    times(ratioOf(tasks, arm, costOf)),
    times(ratioOf(small(tasks), arm, costOf)),
    times(ratioOf(tasks, arm, uncachedCostOf)),
    median(tasks.map((task) => task[arm].toolMs)).toFixed(1),
  ]);
  const heading = ["Tools", "Prompt", "Read", "Call", "Result", "Cost", "Ratio", "Small changes", "Uncached", "ms"];
  return `${way.title}: ${tasks.length} changes, ${small(tasks).length} small\n\n${table([heading, ...rows])}`;
}

function callTable(tasks: readonly Task[]): string {
  const row = (title: string, own: readonly Task[]): Cell[] => {
    const [ours, smallest] = (["splice", "pi"] as const).map((arm) => meanOf(own, arm, (spend) => spend.editCall));
    const wholeLines = mean(own.map(({ change }) => tokensOf("edit") + tokensOf(wholeLineCall(change).args)));
    return [title, own.length, ours!, smallest!, times(ours! / smallest!), wholeLines, times(ours! / wholeLines)];
  };
  const oneHunk = tasks.filter((task) => task.hunks === 1);
  return table([
    ["Edit call", "Changes", "Tagged", "Pi, smallest", "Ratio", "Pi, whole lines", "Ratio"],
    row("All changes", tasks),
    row(`Up to ${FEW_HUNKS} hunks`, small(tasks)),
    row("One hunk", oneHunk),
  ]);
}

function targetTable(whole: readonly Task[], outline: readonly Task[], extra: number): string {
  const row = (title: string, ceiling: number, measure: (arm: Arm) => number, show: (value: number) => Cell) => [
    title,
    show(ceiling),
    show(measure("splice")),
    verdict(measure("splice"), ceiling),
    show(measure("sparse")),
  ];
  const result = (arm: Arm): number => meanOf(small(whole), arm, (spend) => spend.result);
  return table([
    ["Target", "At most", "Measured", "Verdict", "numberEvery: 5"],
    row("Extra prompt per request, tokens", PROMPT_BUDGET, () => extra, Number),
    row("Tagged call", 0.75, (arm) => ratioOf(whole, arm, (spend) => spend.editCall), times),
    row(`Edit result, up to ${FEW_HUNKS} hunks, tokens`, 250, result, Number),
    row("Cost, outline then symbols", 0.7, (arm) => ratioOf(outline, arm, costOf), times),
    row("Cost, whole read then edit", 1.25, (arm) => ratioOf(whole, arm, costOf), times),
  ]);
}

export function report({ prompt, tasks, failures, peakBytes }: Comparison): string {
  const of = (way: Way): Task[] => tasks.filter((task) => task.way === way);
  const searched = of(WAYS.window).filter(({ change }) => WAYS.outline.suits(change));
  const againstSearch = meanOf(of(WAYS.outline), "splice", costOf) / meanOf(searched, "pi", costOf);
  return [
    ...byWay(tasks).map(([way, own]) => wayTable(way, own)),
    `Outline against Pi's search and window, files over ${LONG_FILE} lines: ${times(againstSearch)}`,
    callTable(of(WAYS.whole)),
    `Peak memory: ${ARM_NAMES.map((arm) => `${ARMS[arm].title} ${mebibytes(peakBytes[arm])}`).join("; ")}`,
    targetTable(of(WAYS.whole), of(WAYS.outline), prompt.extra),
    [`Tasks left out because an arm failed: ${failures.length}`, ...failures.map((text) => JSON.stringify(text))].join(
      "\n",
    ),
  ].join("\n\n");
}
