/** The words and numbers of a text, without case. Markdown's marks part no word. */
export function wordsOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/[*`~\u00AD]/g, "")
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** Markdown without the addresses of its links and the breaks in its cells, which a browser does not spell out. */
export function withoutMarkup(markdown: string): string {
  const link = /\[((?:[^[\]\n]|\[[^[\]\n]*\])*)\]\((?=[^)\s]*[./])(?:[^()\s]|\([^()\s]*\))*\)/g;
  // Twice, for an image in a link.
  return markdown.replace(link, "$1").replace(link, "$1").replaceAll("<br>", " ");
}

/** The words that `others` has fewer times, once for each time. */
export function lacking(words: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const word of others) left.set(word, (left.get(word) ?? 0) + 1);
  return words.filter((word) => left.set(word, (left.get(word) ?? 0) - 1).get(word)! < 0);
}
