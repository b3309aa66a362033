// Edits of a place that is part of its lines. They come to replacements of text, as `oldText` does.
import { type Document, type LocatedSpan, Refusal, type Replacement } from "../../../../core/api.ts";
import { parseDocument } from "../../../../core/editing.ts";
import type { Use } from "../../seen/numbered-place.ts";
import { type Matched, matchOldText } from "../old-text.ts";
import type { Task } from "../tasks.ts";
import { withIndent } from "./depth.ts";

/** Puts `text` in the place of a span or beside it. With none, the span goes. */
export function putAtSpan(
  label: string,
  { span, withSeparator, separator }: LocatedSpan,
  use: Use,
  text: string,
  document: Document,
): Matched {
  const member = separator.startsWith("\n") ? inColumn(text, span[0], document) : text.trim().replace(/,$/, "");
  const put = ([from, to]: readonly [number, number], text: string): Replacement[] => [{ from, to, text }];
  const replacements =
    use === "before"
      ? put([span[0], span[0]], member && member + separator)
      : use === "after"
        ? put([span[1], span[1]], member && separator + member)
        : put(member ? span : withSeparator, member);
  return { label, replacements, reindented: [], notes: [], exact: false };
}

/** Text for a place that follows a marker, such as a list's dash. It may have been typed with that marker. */
function inColumn(text: string, offset: number, document: Document): string {
  const lead = document.text.slice(document.offsetOf(document.lineAt(offset)), offset);
  const [first = "", ...later] = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const own = first.trimStart().startsWith(lead.trimStart())
    ? first.trimStart().slice(lead.trimStart().length)
    : first.trimStart();
  return [own, ...withIndent(later, " ".repeat(first.length - own.length), " ".repeat(lead.length))].join("\n");
}

export function matchInSpan(
  { label, edit, source }: Task,
  { span }: LocatedSpan,
  document: Document,
  limit: number,
): Matched {
  if (source) throw new Refusal("place", `${label}: within a line, oldText takes newText.`);
  const matched = matchOldText(label, edit, parseDocument(document.text.slice(...span)), undefined, limit);
  const replacements = matched.replacements.map(({ from, to, text }) => ({
    from: from + span[0],
    to: to + span[0],
    text,
  }));
  return { ...matched, replacements, reindented: [] };
}
