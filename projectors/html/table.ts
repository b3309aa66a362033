import { attribute, childrenOf, type Element, find, isElement } from "./tree.ts";

/** Each spanned column costs a cell in the output, so a span cannot be taken at its word. */
const WIDEST_SPAN = 50;

/** The rows of a Markdown table, or nothing if the table only lays out a page or holds what a cell cannot. */
export function tableRows(table: Element, cellText: (cell: Element) => string): string[] | undefined {
  const rows = childrenOf(table)
    .flatMap(childrenOf)
    .filter((row) => row.nodeName === "tr")
    .map((row) => childrenOf(row).filter((cell) => isElement(cell, /^t[dh]$/)));
  if (!rows.some((cells) => cells.length > 1) || find(table, /^(table|pre|h[1-3])$/)) return undefined;

  /** For each column, the first row that no cell from above reaches. */
  const freeFrom: number[] = [];
  const grid = rows.map((cells, row) => {
    const texts: string[] = [];
    for (const cell of cells) {
      while ((freeFrom[texts.length] ?? 0) > row) texts.push("");
      const text = cellText(cell).replaceAll("|", "\\|");
      for (let column = 0; column < Math.min(spanOf(cell, "colspan"), WIDEST_SPAN); column++) {
        freeFrom[texts.length] = row + spanOf(cell, "rowspan");
        texts.push(column === 0 ? text : "");
      }
    }
    return texts;
  });
  const [header = [], ...body] = grid.filter((texts) => texts.some(Boolean));
  if (header.length === 0) return [];
  const format = (texts: string[]): string => `| ${texts.join(" | ")} |`;
  return [
    format(freeFrom.map((_, column) => header[column] ?? "")),
    `|${"-|".repeat(freeFrom.length)}`,
    ...body.map(format),
  ];
}

function spanOf(cell: Element, name: string): number {
  return Math.max(1, Number.parseInt(attribute(cell, name) ?? "", 10) || 1);
}
