import { count } from "../../core/messages/words.ts";
import { priceOf } from "../price.ts";
import { ARMS, type Arm, type Run, type Trial, type Usage } from "./format.ts";
import { sumOf } from "./score.ts";

type Sum = ReturnType<typeof sumOf> & { readonly bill: number };

export const SCRIPTED =
  "SCRIPTED RUN: a script made these calls, not a model. The figures say nothing about any model or either set of tools.";

const NAMES: Record<Arm, string> = { splice: "pi-splice", pi: "Pi" };

const inputOf = (usage: Usage): number => usage.input + usage.cacheRead + usage.cacheWrite;
const mean = (total: number, { trials }: Sum, digits = 0): string => (trials ? (total / trials).toFixed(digits) : "-");

const MEASURES: Record<string, (sum: Sum) => string> = {
  Passed: (sum) => `${sum.passed}/${sum.trials}`,
  "First edit accepted": (sum) => `${sum.firstEditAccepted}/${sum.trials}`,
  "Tool errors": (sum) => `${sum.toolErrors}/${sum.calls}`,
  "Input tokens": (sum) => mean(inputOf(sum), sum),
  "Of them, from cache": (sum) => mean(sum.cacheRead, sum),
  "Output tokens": (sum) => mean(sum.output, sum),
  Dollars: (sum) => mean(sum.dollars, sum, 4),
  Seconds: (sum) => mean(sum.ms / 1000, sum, 1),
};

/** Each request holds the one before it, so the bill does not depend on whether the provider's cache was hit. */
function billed(trials: readonly Trial[]): Sum {
  let bill = 0;
  for (const { replies } of trials) {
    let last = 0;
    for (const reply of replies) {
      const resent = Math.min(last, inputOf(reply));
      bill += priceOf({ entered: inputOf(reply) - resent, resent, written: reply.output });
      // A request that failed reports no tokens.
      last = inputOf(reply) || last;
    }
  }
  return { ...sumOf(trials), bill };
}

/** Keeps a name from being read as Markdown, or by a terminal as a command. */
const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ").replace(/[\\`*_[\]<>|&]/g, "\\$&");

const inArm = (trials: readonly Trial[], arm: Arm): Trial[] => trials.filter((trial) => trial.arm === arm);

export function verdict({ passed, end }: Trial): string {
  if (end !== "finished") return { timeout: "timed out", "call-limit": "too many calls", error: "error" }[end];
  return passed ? "passed" : "wrong bytes";
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A trial that gives up is cheap, so costs are compared only where both arms did the work. */
function likeForLike(trials: readonly Trial[], withBill: boolean): string {
  const pairs = Map.groupBy(trials, ({ fixture, round }) => `${fixture} ${round}`);
  const passes = [...pairs.values()].map((pair) => pair.filter((trial) => trial.passed));
  const both = passes.filter((pair) => pair.length === ARMS.length).flat();
  if (both.length === 0) return "No task was passed by both arms, so their costs are not compared.";
  const [ours, theirs] = [billed(inArm(both, "splice")), billed(inArm(both, "pi"))];
  const ratio = (of: (sum: Sum) => number): string => (of(theirs) ? `${(of(ours) / of(theirs)).toFixed(2)}x` : "n/a");
  return (
    `On the ${count(ours.trials, "task")} that both arms passed, pi-splice took ${ratio(inputOf)} Pi's input tokens, ` +
    `${ratio((sum) => sum.output)} its output tokens and ${ratio((sum) => sum.ms)} its time.` +
    (withBill ? ` Its bill was ${ratio((sum) => sum.bill)} Pi's.` : "")
  );
}

function modelSection({ trials: all, settings, scripted, format }: Run, model: string): string[] {
  const withBill = format > 1;
  const measures: typeof MEASURES = withBill ? { ...MEASURES, Bill: (sum) => mean(sum.bill, sum) } : MEASURES;
  const trials = all.filter((trial) => trial.model === model);
  const row = (label: string, chosen: readonly Trial[]): string[][] =>
    ARMS.map((arm) => {
      const sum = billed(inArm(chosen, arm));
      return [arm === ARMS[0] ? label : "", NAMES[arm], ...Object.values(measures).map((show) => show(sum))];
    });
  const byFixture = Map.groupBy(trials, (trial) => trial.fixture);
  const rows = Object.keys(settings.fixtures).flatMap((name) => row(plain(name), byFixture.get(name) ?? []));
  const failures = trials
    .filter((trial) => !trial.passed)
    .map((trial) => [`${all.indexOf(trial) + 1}`, plain(trial.fixture), NAMES[trial.arm], verdict(trial)]);
  return [
    `## ${plain(model)}${scripted ? " (scripted)" : ""}`,
    table(["Fixture", "Tools", ...Object.keys(measures)], [...row("**All**", trials), ...rows]),
    likeForLike(trials, withBill),
    ...(failures.length ? [table(["Failed trial", "Fixture", "Tools", "Why"], failures)] : []),
  ];
}

/** Depends on nothing but the run, so that anyone can rebuild it. */
export function renderReport(run: Run): string {
  const { id, scripted, complete, versions, settings } = run;
  const paragraphs = [
    `# ${scripted ? "Scripted" : "Live"} A/B run ${id}`,
    ...(scripted ? [`**${SCRIPTED}**`] : []),
    ...(complete ? [] : [`**INCOMPLETE: the run stopped after ${count(run.trials.length, "trial")}.**`]),
    `pi-splice ${versions.splice}, Pi ${versions.pi}, Node ${versions.node}. Seed ${settings.seed}; ` +
      `${count(settings.trials, "trial")} for each fixture and arm, ` +
      `each of at most ${settings.timeout} s and ${count(settings.maxCalls, "tool call")}.`,
    "A trial passes if it finishes with every byte of the workspace right. " +
      "Tokens, dollars and seconds are means over all trials, failed ones too. With few trials, a small gap is chance.",
    ...settings.models.flatMap((model) => modelSection(run, model)),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}
