import { fromEnd } from "../address/selection.ts";
import { addressOf, callFor, type Selector, selectionOf, usesOffset } from "../address/selector.ts";
import type { Omission } from "../contract/reading.ts";
import type { Source } from "../files/source.ts";
import { clip } from "../messages/words.ts";
import type { BoundedText } from "../plugins/readers.ts";
import { Document } from "../text/document.ts";
import { labelProjection } from "./label-projection.ts";
import { assertInRange, createPage, present, type ReadContext, type ReadResult } from "./result.ts";

const MAX_OMISSIONS = 12;

/** Projected text has no line numbers: nothing in it can be edited, so they would only cost tokens. */
export async function showProjection(
  projection: BoundedText,
  context: ReadContext,
  source?: Source,
): Promise<ReadResult> {
  const { selector } = context;
  const { part } = selector;
  const document = Document.parse(projection.text.toWellFormed());
  const selection = fromEnd(selectionOf(selector), document.lineCount);
  if (usesOffset(selector))
    throw new Error(`offset and limit are for text files. Send ${callFor(selector, part, selection)}`);
  const { kind, next, hasOutline } = projection;
  const { omissions, notes } = noteOmissions(selector, projection.omissions);
  const onward = next && `Next, ${clip(next.what, 300)}: ${callFor(selector, next.part)}`;
  const lastNotes = onward ? [...notes, `[${onward}]`] : notes;

  const reserved = Buffer.byteLength([kind, ...lastNotes].join("\n"));
  const page = createPage(context, selection, undefined, reserved).fill(document);
  assertInRange(page, selection, document.lineCount, onward);
  const labelled = await labelProjection(projection, page.seen, source, context);
  return present(
    {
      page,
      selection,
      part,
      kind,
      header: labelled ? `[${labelled}] ${kind}` : `[${addressOf(selector)}: ${kind}, read-only]`,
      shortcuts: hasOutline && !part ? ["outline"] : [],
      lineCount: document.lineCount,
      byteCount: Buffer.byteLength(projection.text),
      notes: page.lastShown === document.lineCount && !page.rest ? lastNotes : notes,
      omissions: next ? [...omissions, next] : omissions,
    },
    context,
  );
}

/** A plugin's omissions within their bounds, and the line that tells the model of each. */
export function noteOmissions(
  selector: Selector,
  all: readonly Omission[] = [],
): { omissions: Omission[]; notes: string[] } {
  const omissions: Omission[] = all.slice(0, MAX_OMISSIONS).map(({ what, part }) => ({ what: clip(what, 300), part }));
  if (all.length > MAX_OMISSIONS) omissions.push({ what: `${all.length - MAX_OMISSIONS} more of the like` });
  const notes = omissions.map(
    ({ what, part }) => `[Left out: ${what}${part === undefined ? "" : `: ${callFor(selector, part)}`}]`,
  );
  return { omissions, notes };
}
