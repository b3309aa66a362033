import { attribute, childrenOf, type Element, find, has, isElement, type Node } from "./tree.ts";

/** Each spanned column costs a cell in the output, so a span cannot be taken at its word. */
const WIDEST_SPAN = 50;

/** The rows of a Markdown table, or nothing if the table only lays out a page or holds what a cell cannot. */
export function tableRows(table: Element, cellText: (cell: Element) => string): string[] | undefined {
  const order = (group: Node): number => ["thead", "tbody", "tfoot"].indexOf(group.nodeName);
  const groups = childrenOf(table)
    .toSorted((a, b) => order(a) - order(b))
    .map((group) => childrenOf(group).filter((row) => isElement(row, /^tr$/)));
  const cellsOf = (row: Element): Element[] => childrenOf(row).filter((cell) => isElement(cell, /^t[dh]$/));
  const wide = groups.flat().filter((row) => cellsOf(row).length > 1);
  // As loose blocks, data would lose its rows and its empty cells.
  const isData = wide.length > 1 && attribute(table, "role") === "table";
  if (wide.length === 0 || (!isData && find(table, /^(table|pre|h[1-3])$/))) return undefined;

  let width = 0;
  const grid = groups.flatMap((rows) => {
    /** For each column, the first row that no cell from above reaches, and what stands for that cell until then. */
    const above: { end: number; mark: string }[] = [];
    return rows.map((row, index) => {
      const texts: string[] = [];
      const passSpans = (): void => {
        while ((above[texts.length]?.end ?? 0) > index) texts.push(above[texts.length]!.mark);
      };
      for (const cell of cellsOf(row)) {
        passSpans();
        const isHidden = has(cell, "data-unseen") || (has(row, "data-unseen") && texts.length === 0);
        const text = (isHidden ? "[hidden] " : "") + cellText(cell).replaceAll("|", "\\|");
        const end = attribute(cell, "rowspan") === "0" ? Infinity : index + spanOf(cell, "rowspan");
        // A blank would say that the value does not hold there.
        for (let column = 0; column < Math.min(spanOf(cell, "colspan"), WIDEST_SPAN); column++) {
          above[texts.length] = { end, mark: text && "↑" };
          texts.push(column === 0 ? text : text && "←");
        }
      }
      passSpans();
      width = Math.max(width, texts.length);
      return texts;
    });
  });
  const [header = [], ...body] = grid.filter((texts) => texts.some(Boolean));
  if (header.length === 0) return [];
  const format = (texts: string[]): string => `| ${texts.join(" | ")} |`;
  return [
    format(Array.from({ length: width }, (_, column) => header[column] ?? "")),
    `|${"-|".repeat(width)}`,
    ...body.map(format),
  ];
}

function spanOf(cell: Element, name: string): number {
  return Math.max(1, Number.parseInt(attribute(cell, name) ?? "", 10) || 1);
}
