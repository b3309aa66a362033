import { describeEncoding } from "../files/encoding.ts";
import { keepChoice } from "../files/encoding-choice.ts";
import type { Registry } from "../plugins/registry.ts";
import { describeLayout } from "../text/document.ts";
import { mergeRanges } from "../text/ranges.ts";
import { eventOf } from "./details.ts";
import type { Outcome } from "./outcome.ts";
import { type Report, report } from "./report.ts";

/** Tells the model of a write that was made. It knows the new lines without being shown them if it `authored` them. */
export async function announce(
  outcomes: readonly Outcome[],
  unchanged: readonly string[],
  registry: Registry,
  authored: boolean,
): Promise<string> {
  const reports = report(outcomes.flatMap(({ plan }) => (plan.inner ?? [plan]).map(({ change }) => change)));
  const texts: string[] = [];
  for (const outcome of outcomes) {
    const { inner } = outcome.plan;
    const own = reports.splice(0, inner?.length ?? 1);
    const rows = inner?.flatMap(({ name }, index) => [`[${name}]`, ...own[index]!.rows]);
    texts.push(await announceFile(outcome, rows ? { rows, shown: [] } : own[0]!, registry, authored));
  }
  return [...texts, ...unchanged.map((path) => `[${path}: unchanged]`)].join("\n");
}

async function announceFile(outcome: Outcome, report: Report, registry: Registry, authored: boolean): Promise<string> {
  const { plan, file, details, editor } = outcome;
  if (details.event === "removed" || file.opaque) return `[${file.path}: ${eventOf(details)}]`;
  await keepChoice(plan.file, file, outcome.bytes, registry);
  const { change } = plan;
  const wrote = authored ? mergeRanges(plan.authored ?? change.ranges().map(({ added }) => added)) : [];
  const shown = {
    file,
    wrote,
    listed: report.shown,
    lines: mergeRanges([...report.shown, ...wrote]),
    write: { previous: plan.file, change },
    facts: plan.facts,
  };
  const header =
    file.untagged && !plan.inner ? `${file.path}: no tag, ${file.untagged}` : await registry.label(shown, editor);
  const facts = factsOf(outcome);
  return [
    `[${header}]`,
    ...report.rows,
    ...(facts.length ? [`[${facts.join(", ")}]`] : []),
    ...details.notes.map((note) => `Note: ${note}`),
  ].join("\n");
}

/** What a model would otherwise look at the file again to learn. */
function factsOf({ loaded, bytes, details, plan: { change } }: Outcome): string[] {
  const { before, after } = change;
  const layout = [...describeEncoding(loaded.encoding, bytes), ...describeLayout(after)];
  if (details.event) return [eventOf(details), ...(details.from ? [] : layout)];
  const kept = (fact: string): boolean =>
    fact === loaded.encoding || (/^CR$|CRLF$/.test(fact) && before.endings === after.endings);
  const added = after.finalNewline && !before.finalNewline && after.lineCount > 0;
  return [...layout.map((fact) => (kept(fact) ? `${fact} kept` : fact)), ...(added ? ["final newline added"] : [])];
}
