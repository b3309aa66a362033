import type { Quote } from "../rebuild/quotes.ts";
import { asLf } from "../rebuild/rebuilt-file.ts";

/** The whole lines that an `oldText` touches, and their text once it is replaced. */
export interface Span {
  readonly first: number;
  readonly last: number;
  readonly text: string;
}

/** There is none for a quote that matches only loosely. */
export function spansOf(lines: readonly string[], quotes: readonly Quote[]): (Span | undefined)[] {
  const text = `${lines.join("\n")}\n`;
  const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
  return quotes.map((quote) => {
    const [oldText, newText] = [asLf(quote.oldText), asLf(quote.newText)];
    const from = oldText ? text.indexOf(oldText) : -1;
    if (from < 0) return undefined;
    const to = from + oldText.length;
    const head = text.slice(text.slice(0, from).lastIndexOf("\n") + 1, from) + newText;
    // New text that drops the quote's last newline joins the next line on.
    const end = oldText.endsWith("\n") && /(^|\n)$/.test(head) ? to - 1 : text.indexOf("\n", to);
    return end < 0 ? undefined : { first: lineAt(from), last: lineAt(end), text: head + text.slice(to, end + 1) };
  });
}
