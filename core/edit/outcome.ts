import type { CoreBounds } from "../contract/config.ts";
import type { Plan, TextFile } from "../contract/writing.ts";
import { describeEncoding, encode, encodingOf, isBinary } from "../encoding.ts";
import type { Registry } from "../registry.ts";
import { displayDiff, unifiedPatch } from "../text/diff.ts";
import { describeLayout } from "../text/document.ts";
import { createTextFile } from "../text-file.ts";
import type { Pending } from "./commit.ts";
import type { Loaded } from "./load.ts";
import { type Report, repeatNotes, report } from "./report.ts";

/** Stored in Pi's conversation files, hence the version. Pi's HTML export reads `diff`. */
export interface EditDetails {
  readonly version: 1;
  readonly diff: string;
  readonly files: readonly { path: string; diff: string; patch: string; notes: readonly string[] }[];
}

/** One file's write, with all that could fail done beforehand. */
export interface Outcome extends Pending {
  readonly plan: Plan;
  /** The file as it will be. */
  readonly file: TextFile;
  readonly report: Report;
  readonly details: EditDetails["files"][number];
}

export async function prepareOutcome(
  plan: Plan,
  loaded: Loaded,
  guardNotes: readonly string[],
  bounds: CoreBounds,
): Promise<Outcome> {
  const { change } = plan;
  const { before, after } = change;
  if (after.bom && after.text.startsWith("\uFEFF") && !before.text.startsWith("\uFEFF")) {
    throw new Error("line 1 would start with a second BOM. Send it without U+FEFF; the file keeps its own.");
  }
  const bytes = await encode(after.toString(), loaded.encoding);
  if (
    isBinary(bytes, loaded.encoding) ||
    (!after.bom && encodingOf(bytes, loaded.encoding) !== loaded.encoding && after.text[0] !== "\uFEFF")
  ) {
    throw new Error("the result would no longer read as this text. Send control characters as escapes.");
  }
  const file = createTextFile({ ...loaded.place, links: loaded.stats.nlink }, bytes, after, bounds);
  const notes = [...(plan.notes ?? []), ...repeatNotes(change), ...guardNotes];
  const details = { path: file.path, diff: displayDiff(change), patch: unifiedPatch(file.path, change), notes };
  return { loaded, bytes, plan, file, details, report: report(change) };
}

/** Tells the model of a write that was made. */
export async function announce(
  { loaded, bytes, plan, file, report, details }: Outcome,
  registry: Registry,
): Promise<string> {
  const { change } = plan;
  const header = file.untagged
    ? `[${file.path}: no tag, ${file.untagged}]`
    : await registry.label({ file, lines: report.context, write: { previous: plan.file, change } });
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

export function detailsOf(outcomes: readonly Outcome[]): EditDetails {
  const files = outcomes.map((outcome) => outcome.details);
  return {
    version: 1,
    diff: files.map(({ path, diff }) => (files.length > 1 ? `${path}\n${diff}` : diff)).join("\n\n"),
    files,
  };
}
