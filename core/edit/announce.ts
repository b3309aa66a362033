import type { Recall } from "../contract/shown.ts";
import type { Plan } from "../contract/writing.ts";
import { describeEncoding } from "../files/encoding.ts";
import { keepChoice } from "../files/encoding-choice.ts";
import type { Registry } from "../plugins/registry.ts";
import { describeLayout } from "../text/document.ts";
import { mapRanges } from "../text/hunks.ts";
import { mergeRanges, type Range, subtractRanges } from "../text/ranges.ts";
import { eventOf } from "./details.ts";
import type { Outcome } from "./outcome.ts";
import { Report, reportInFull } from "./report.ts";
import { isExact, reportUntyped, SHOWN_HUNKS } from "./report-untyped.ts";
import { hasOtherHolders, listFiles, noteOnSweeps } from "./sweeps.ts";

/** When one edit changes more files than this, the result lists them without tags. */
const TAGGED_FILES = 5;

/** Tells the model of a write that was made. It knows the new lines without being shown them if it `authored` them. */
export async function announce(
  outcomes: readonly Outcome[],
  unchanged: readonly string[],
  registry: Registry,
  authored: boolean,
): Promise<string> {
  const reports = reportsOf(outcomes);
  const withheld = new Set(await quotingUnseen(outcomes, registry, reports));
  const swept = outcomes.filter(isOnlySwept);
  const listed = new Set(swept.length > TAGGED_FILES ? swept : []);
  const [rows, notes]: [string[], string[]] = [[], []];
  for (const [index, outcome] of outcomes.entries()) {
    const { file, plan, details, verdicts = [] } = outcome;
    const hidden = withheld.has(outcome);
    const report = listed.has(outcome) ? new Report(plan.change) : hidden ? numbersOf(outcome) : reports[index]!;
    const own = hidden ? verdicts.flatMap(({ broken }) => (broken ? "the file may be broken now" : [])) : details.notes;
    const header = await headerOf(outcome, report, registry, authored);
    if (listed.has(outcome)) notes.push(...own.map((note) => `${file.path}: ${note}`));
    else {
      const facts = hasNoText(outcome) ? [] : [...factsOf(outcome), ...(hidden ? ["lines not shown"] : [])];
      rows.push(`[${header}]`, ...report.rows, ...(facts.length ? [`[${facts.join(", ")}]`] : []));
      rows.push(...own.map((note) => `Note: ${note}`));
    }
  }
  if (listed.size > 0) rows.push(listFiles(swept.map(({ file }) => file.path)));
  const sweeps = outcomes.flatMap((outcome) =>
    (outcome.plan.typed?.sweeps ?? []).map((sweep) => (withheld.has(outcome) ? { ...sweep, holders: [] } : sweep)),
  );
  const sweepNote = noteOnSweeps(sweeps);
  if (sweepNote) notes.push(sweepNote);
  return [...rows, ...unchanged.map((path) => `[${path}: unchanged]`), ...notes.map((note) => `Note: ${note}`)].join(
    "\n",
  );
}

/** The writes whose result would quote text that the model has not seen, and that hooks on `read` have not allowed. */
export async function quotingUnseen(
  outcomes: readonly Outcome[],
  registry: Registry,
  known?: readonly Report[],
): Promise<Outcome[]> {
  const isOpen = outcomes.map(({ plan: { file } }) => file.missing || registry.host.mayShow(file.path));
  if (isOpen.every(Boolean)) return [];
  const [reports, recall] = [known ?? reportsOf(outcomes), await registry.recall()];
  return outcomes.filter((outcome, index) => !isOpen[index] && quotesUnseen(outcome, reports[index]!, recall));
}

function quotesUnseen({ plan, verdicts = [] }: Outcome, { quoted }: Report, recall: Recall | undefined): boolean {
  const { file, change, typed, inner, authored = [] } = plan;
  const seen = recall?.seen(file) ?? [];
  const lacks = (lines: readonly Range[], held: readonly Range[]): boolean =>
    subtractRanges(mergeRanges(lines), mergeRanges(held)).length > 0;
  // Guards' notes, lists of matched words and rows of pieces may quote any line of the file.
  const isFree =
    verdicts.length > 0 ||
    typed?.sweeps?.some(hasOtherHolders) ||
    (inner && quoted.before.length + quoted.after.length);
  if (isFree) return lacks([[1, file.document.lineCount]], seen);
  return lacks(quoted.before, seen) || lacks(quoted.after, [...mapRanges(change.hunks, seen), ...authored]);
}

const hasNoText = ({ details, file }: Outcome): boolean => details.event === "removed" || Boolean(file.opaque);

const partsOf = ({ plan }: Outcome): readonly Pick<Plan, "change" | "typed">[] => plan.inner ?? [plan];

function reportsOf(outcomes: readonly Outcome[]): Report[] {
  const parts = outcomes.flatMap(partsOf);
  const full = reportInFull(parts.flatMap(({ change, typed }) => (typed ? [] : change)));
  const budget = { hunks: SHOWN_HUNKS };
  const all = parts.map(({ change, typed }) => (typed ? reportUntyped(change, typed, budget) : full.shift()!));
  return outcomes.map((outcome) => {
    const { inner, change } = outcome.plan;
    const own = all.splice(0, inner?.length ?? 1);
    if (!inner && !hasNoText(outcome)) return own[0]!;
    // The numbers in a piece's rows are not the file's.
    const report = new Report(change);
    for (const [index, { name }] of (inner ?? []).entries()) {
      report.rows.push(`[${name}]`, ...own[index]!.rows);
      for (const side of ["before", "after"] as const) report.quoted[side].push(...own[index]!.quoted[side]);
    }
    return report;
  });
}

function numbersOf({ plan: { change, inner } }: Outcome): Report {
  const report = new Report(change);
  if (!inner) report.name(change.ranges().slice(0, 2 * SHOWN_HUNKS));
  return report;
}

function isOnlySwept(outcome: Outcome): boolean {
  const { sweeps = [], isShared } = outcome.plan.typed ?? {};
  return (
    Boolean(sweeps.length > 0 || isShared) &&
    partsOf(outcome).every(({ change, typed }) => change.ranges().every((hunk) => typed && isExact(hunk, typed)))
  );
}

async function headerOf(outcome: Outcome, report: Report, registry: Registry, authored: boolean): Promise<string> {
  const { plan, file, editor, details } = outcome;
  if (hasNoText(outcome)) return `${file.path}: ${eventOf(details)}`;
  await keepChoice(plan.file, file, outcome.bytes, registry);
  if (file.untagged && !plan.inner) return `${file.path}: no tag, ${file.untagged}`;
  const { change, facts } = plan;
  const wrote = authored ? mergeRanges(plan.authored ?? change.ranges().map(({ added }) => added)) : [];
  const [lines, listed] = [mergeRanges([...report.shown, ...wrote]), mergeRanges(report.listed)];
  return registry.label({ file, wrote, lines, listed, facts, write: { previous: plan.file, change } }, editor);
}

/** Facts about the written file, which save the model another read. */
function factsOf({ loaded, bytes, details, plan: { change } }: Outcome): string[] {
  const { before, after } = change;
  const layout = [...describeEncoding(loaded.encoding, bytes), ...describeLayout(after)];
  if (details.event) return [eventOf(details), ...(details.from ? [] : layout)];
  const kept = (fact: string): boolean =>
    fact === loaded.encoding || (/^CR$|CRLF$/.test(fact) && before.endings === after.endings);
  const added = after.finalNewline && !before.finalNewline && after.lineCount > 0;
  return [...layout.map((fact) => (kept(fact) ? `${fact} kept` : fact)), ...(added ? ["final newline added"] : [])];
}
