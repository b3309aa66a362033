// Paragraphs and tables.
import { embedded } from "../drawing/shapes.ts";
import { type Element, isSet } from "../file/xml.ts";
import { type Cell, escaped, joinSpans, keepIndents, listItem, table, tag } from "../text/html.ts";
import type { Lists } from "./lists.ts";
import { Line, type Story } from "./runs.ts";
import { settingIn } from "./styles.ts";

export interface Flow extends Story {
  readonly lists: Lists;
  /** In a cell or a note. A heading or a fenced block there would break up what holds it. */
  readonly isNested?: boolean;
}

/** Content controls and custom tags may wrap a paragraph, a row or a cell. */
function unwrapped(parent: Element): Element[] {
  return parent.children.flatMap((child) =>
    /^(sdt|sdtContent|customXml|ins|del|moveTo|moveFrom)$/.test(child.name) ? unwrapped(child) : [child],
  );
}

/** A dropped capital is stored as a paragraph of its own, before the rest of its word. */
export function blocksIn(parent: Element): Element[] {
  return unwrapped(parent).filter((block, at, all) => {
    const isCapital = /^(drop|margin)$/.test(block.child("pPr", "framePr")?.attribute("dropCap") ?? "");
    if (!isCapital || all[at + 1]?.name !== "p") return true;
    all[at + 1]!.children = [...block.all("r"), ...all[at + 1]!.children];
    return false;
  });
}

export function blocksOf(parent: Element, flow: Flow): string {
  return blocksIn(parent)
    .map((block) => blockOf(block, flow))
    .join("");
}

export function blockOf(block: Element, flow: Flow): string {
  if (block.name === "p") return paragraphOf(block, flow);
  if (block.name === "tbl") return tableOf(block, { ...flow, isNested: true });
  if (block.name === "commentRangeStart") flow.notes.startQuote(block.attribute("id"));
  if (block.name === "commentRangeEnd") flow.notes.endQuote(block.attribute("id"));
  return block.name === "altChunk" ? tag("p", embedded(block, flow.part)) : "";
}

/** Lines of code are a paragraph each, and go into one block. */
export function joinCode(html: string): string {
  return html.replace(/<\/pre>((?:<p><\/p>)*)<pre>/g, (_, blanks: string) => `\n${blanks.replaceAll("<p></p>", "\n")}`);
}

function paragraphOf(paragraph: Element, flow: Flow): string {
  const { styles, lists, notes, isNested } = flow;
  const direct = paragraph.child("pPr");
  const style = direct?.value("pStyle") ?? styles.usual;
  const settings = [...(direct ? [direct] : []), ...styles.settings("pPr", style)];
  const { spans, figures, isCode } = new Line(paragraph, style, flow);
  const html = joinSpans(spans);
  const isBlank = !html.replaceAll("<br>", "").trim();
  notes.quote(" ");
  if (direct?.child("sectPr")) notes.endSection();

  // Word gives no number to a paragraph that is deleted or hidden whole, or that only ends a section.
  const mark = direct?.child("rPr");
  const isGone =
    mark?.child("del") || mark?.child("moveFrom") || isSet(mark?.child("vanish")) || direct?.child("sectPr");
  const isCounted = !isGone || spans.some(({ change, hidden }) => change !== "deleted" && !hidden);
  const item = isCounted ? lists.next(settings, style) : undefined;
  const level = headingLevel(settings, styles.chain(style)[0]?.value("name"));

  let block = tag("p", keepIndents(html));
  if (isBlank && (!item || item.label === "-")) block = tag("p");
  else if (level && !isNested) block = tag(`h${level}`, escaped(item?.label ?? ""), " ", html.replace(/<\/?b>/g, ""));
  else if (item) block = listItem(item.level, item.label, html);
  else if (isCode && !isNested) block = tag("pre", html);
  return block + figures.join("");
}

function headingLevel(settings: readonly Element[], styleName = ""): number | undefined {
  const named = /^heading ([1-9])$/i.exec(styleName)?.[1] ?? (/^title$/i.test(styleName) ? 1 : undefined);
  const level = Number(named ?? Number(settingIn(settings, "outlineLvl")?.attribute("val")) + 1);
  // The tenth level is body text.
  return level >= 1 && level <= 9 ? Math.min(level, 6) : undefined;
}

function tableOf(grid: Element, flow: Flow): string {
  /** By the column at which it starts, the cell that a merge from above would continue. */
  let above = new Map<number, Cell>();
  const inside = (parent: Element, name: string): Element[] => unwrapped(parent).filter((each) => each.name === name);
  const rows = inside(grid, "tr").map((row) => {
    let column = Number(row.value("trPr", "gridBefore") ?? 0);
    const cells: Cell[] = column ? [{ html: "", columns: column }] : [];
    const reached = new Map<number, Cell>();
    for (const element of inside(row, "tc")) {
      const cell = { html: blocksOf(element, flow), columns: Number(element.value("tcPr", "gridSpan") ?? 1), rows: 1 };
      const merge = element.child("tcPr", "vMerge");
      const start = merge && merge.attribute("val") !== "restart" ? above.get(column) : undefined;
      if (start) start.rows!++;
      else cells.push(cell);
      reached.set(column, start ?? cell);
      column += cell.columns;
    }
    above = reached;
    return cells;
  });
  return table(rows);
}
