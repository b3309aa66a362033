import mammoth from "mammoth";
import type { Input, Projection } from "pi-splice";
import TurndownService from "turndown";
import { tableHead, tableRow } from "./table.ts";

export default async function projectDocument(input: Input): Promise<Projection> {
  if (input.part) throw new Error("a document has no parts. Send no selector, or lines such as 20-40.");
  // Mammoth's own Markdown flattens tables, so its HTML is converted instead.
  const { value: html } = await mammoth
    .convertToHtml(
      { buffer: Buffer.from(await input.bytes()) },
      { convertImage: mammoth.images.imgElement(async () => ({ src: "" })), styleMap: ["comment-reference => sup"] },
    )
    .catch((cause) => {
      throw new Error("the document is damaged or cut short.", { cause });
    });

  const markdown = new TurndownService({ headingStyle: "atx", bulletListMarker: "-", codeBlockStyle: "fenced" });
  // The reader is a model, to which backslashes are only noise.
  markdown.escape = (text) => text;
  markdown.addRule("image", {
    filter: "img",
    replacement: (_, image) => `[${["image", image.getAttribute("alt")].filter(Boolean).join(": ")}]`,
  });
  markdown.addRule("table", {
    filter: "table",
    replacement(_, table) {
      const [head = [], ...rows] = gridOf(table as HTMLTableElement, (cell) => markdown.turndown(cell.innerHTML));
      return `\n\n${[tableHead(head), ...rows.map(tableRow)].join("\n")}\n\n`;
    },
  });
  return { kind: "Word document", text: markdown.turndown(html) };
}

/** A merged cell's text goes in its first place, and blanks fill the rest, so that columns stay aligned. */
function gridOf(table: HTMLTableElement, textOf: (cell: HTMLElement) => string): string[][] {
  const rows = Array.from(table.rows).filter((row) => row.closest("table") === table);
  const grid = rows.map((): string[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of Array.from(row.cells)) {
      while (grid[top][left] !== undefined) left++;
      for (const covered of grid.slice(top, top + (cell.rowSpan || 1))) {
        for (let column = left; column < left + (cell.colSpan || 1); column++) covered[column] = "";
      }
      grid[top][left] = textOf(cell);
    }
  });
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  return grid.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ""));
}
