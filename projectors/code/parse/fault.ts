import type { Change, Range } from "../../../core/api.ts";

export interface Fault {
  readonly line: number;
  /** Where the text that could not be parsed ends, if on a later line. */
  readonly last?: number;
  readonly what: string;
  /** It holds other faults, which say more. */
  readonly outer?: boolean;
}

/** The lines `first` to `last` of one side of a change. Where there are none, `last` is `first - 1`. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

export interface Edited {
  readonly before: Span;
  readonly after: Span;
}

export function editsOf(change: Change): Edited[] {
  const spanOf = ([first, last]: Range): Span => ({ first, last });
  return change.ranges().map(({ removed, added }) => ({ before: spanOf(removed), after: spanOf(added) }));
}

/** Whether a fault lies in a span or on a line beside it. */
export function touches({ line, last = line }: Fault, span: Span): boolean {
  return line <= span.last + 1 && last >= span.first - 1;
}

/** The old lines that a new line is, or took the place of. */
export function originOf(line: number, edits: readonly Edited[]): Span {
  const edit = edits.findLast(({ after }) => after.first <= line);
  if (edit && line <= edit.after.last) return edit.before;
  const old = edit ? line - edit.after.last + edit.before.last : line;
  return { first: old, last: old };
}

export function unexpected(text: string): string {
  const token = /[\p{L}\p{N}_]{1,30}|\S/u.exec(text)?.[0];
  return token ? `unexpected ${quoted(token)}` : "unexpected end";
}

export function quoted(token: string): string {
  return token === '"' ? `'"'` : JSON.stringify(token);
}
