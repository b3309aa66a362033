import type { CoreBounds } from "../contract/config.ts";
import type { TextFile } from "../contract/sight.ts";
import type { Plan } from "../contract/writing.ts";
import { decode, describeEncoding, encode, encodingOf, isBinary, mixingNotes } from "../files/encoding.ts";
import { createTextFile } from "../files/text-file.ts";
import type { Registry } from "../plugins/registry.ts";
import { displayDiff, unifiedPatch } from "../text/diff.ts";
import { describeLayout } from "../text/document.ts";
import { mergeRanges } from "../text/ranges.ts";
import type { Pending } from "./commit.ts";
import type { FileDetails } from "./details.ts";
import type { Loaded } from "./load.ts";
import { type Report, repeatNotes, report } from "./report.ts";

/** One file's write, with all that could fail done beforehand. */
export interface Outcome extends Pending {
  readonly plan: Plan;
  /** The file as it will be. */
  readonly file: TextFile;
  readonly report: Report;
  readonly details: FileDetails;
}

export async function prepareOutcome(
  plan: Plan,
  loaded: Loaded,
  guardNotes: readonly string[],
  bounds: CoreBounds,
): Promise<Outcome> {
  const { change } = plan;
  const { after } = change;
  const content = after.toString();
  const bytes = await encode(content, loaded.encoding);
  // New first bytes can pass for the BOM of another encoding.
  const encoding = encodingOf(bytes, loaded.encoding);
  if (isBinary(bytes, encoding) || (encoding !== loaded.encoding && (await decode(bytes, encoding)).text !== content)) {
    throw new Error("the result would no longer read as this text. Send control characters as escapes.");
  }
  const file = createTextFile(loaded.place, { bytes, document: after }, bounds);
  const mixing = mixingNotes(loaded.encoding, loaded.bytes, bytes);
  const notes = [...(plan.notes ?? []), ...repeatNotes(change), ...mixing, ...guardNotes];
  const details = { path: file.path, diff: displayDiff(change), patch: unifiedPatch(file.path, change), notes };
  return { loaded, bytes, plan, file, details, report: report(change) };
}

/** Tells the model of a write that was made. It knows the new lines without being shown them if it `authored` them. */
export async function announce(
  outcomes: readonly Outcome[],
  unchanged: readonly string[],
  registry: Registry,
  authored: boolean,
): Promise<string> {
  const texts: string[] = [];
  for (const outcome of outcomes) texts.push(await announceFile(outcome, registry, authored));
  return [...texts, ...unchanged.map((path) => `[${path}: unchanged]`)].join("\n");
}

async function announceFile(
  { loaded, bytes, plan, file, report, details }: Outcome,
  registry: Registry,
  authored: boolean,
): Promise<string> {
  const { change } = plan;
  const written = change.ranges().map(({ added }) => added);
  const lines = authored ? mergeRanges([...report.shown, ...written]) : report.shown;
  const header = file.untagged
    ? `[${file.path}: no tag, ${file.untagged}]`
    : `[${await registry.label(file.path, { file, lines, write: { previous: plan.file, change } }, registry.host)}]`;
  const layout = [...describeEncoding(loaded.encoding, bytes), ...describeLayout(change.after)];
  if (change.after.finalNewline && !change.before.finalNewline && change.after.lineCount > 0)
    layout.push("final newline added");
  return [
    header,
    ...report.rows,
    ...(layout.length ? [`[${layout.join(", ")}]`] : []),
    ...details.notes.map((note) => `Note: ${note}`),
  ].join("\n");
}
