// What a cell shows.
import { dateToSerial } from "numfmt";
import type { Part } from "../file/package.ts";
import { byAttribute, type Element, isSet } from "../file/xml.ts";
import { escaped, joinSpans, type Span } from "../text/html.ts";
import { builtInFormat, type Format, formatOf, general } from "../text/number-format.ts";
import { drawnIn } from "../text/symbols.ts";
import type { Cell } from "./rows.ts";
import { type Text, textOf, unescaped } from "./strings.ts";

interface Style {
  readonly format: Format;
  readonly font?: Element;
  readonly isFilled?: boolean;
}

export class Cells {
  private readonly book: Part;
  private readonly sheet: Element | undefined;
  private readonly styles = new Map<number, Style>();
  /** Programs that cannot calculate store 0 for each formula, and ask Excel to calculate them all on opening. */
  private readonly isUncalculated: boolean;
  private readonly countsFrom1904: boolean;

  constructor(book: Part, styleSheet: Element | undefined) {
    this.book = book;
    this.sheet = styleSheet;
    this.isUncalculated = book.root.child("calcPr")?.isOn("fullCalcOnLoad") ?? false;
    this.countsFrom1904 = book.root.child("workbookPr")?.isOn("date1904") ?? false;
  }

  shown(cell: Cell, strings: Map<number, Text>): string {
    const { type, value, formula } = cell;
    const isUnknown = value === undefined || (value === "" && type !== "str") || (value === "0" && this.isUncalculated);
    if (formula !== undefined && isUnknown && !cell.inline) return `[no stored value${formula && `: =${formula}`}]`;
    if (cell.isRich && type === "e") return "[picture or linked data]";
    const { format, font, isFilled } = this.styleOf(cell.style);
    if (isFilled) this.book.file.omit("cell colours");
    const stored = this.valueOf(cell, strings);
    if (typeof stored === "object") return this.marked(stored.children.filter(isRun), font);
    const text = type === "b" || type === "e" ? String(stored) : format(stored);
    if (text === "" && stored !== "" && stored !== 0) return `[hidden: ${general(stored)}]`;
    return font ? this.inFont([{ text, font }]) : text;
  }

  /** As Excel's Show Formulas does: a formula, or else the value with no format. */
  entered(cell: Cell, strings: Map<number, Text>): string {
    if (cell.formula) return `=${cell.formula}`;
    const stored = this.valueOf(cell, strings);
    return typeof stored === "object" ? this.marked(stored.children.filter(isRun)) : general(stored);
  }

  /** A text whose runs may have fonts of their own. */
  private marked(runs: readonly Element[], font?: Element): string {
    return this.inFont(
      runs.map((run) => ({ text: unescaped((run.child("t") ?? run).text), font: run.child("rPr") ?? font })),
    );
  }

  private valueOf({ type, value = "", inline }: Cell, strings: Map<number, Text>): number | Text {
    if (inline || type === "s") {
      const text = inline ? textOf(inline) : (strings.get(Number(value)) ?? "[missing text]");
      return typeof text === "string" ? unescaped(text) : text;
    }
    if (type === "b") return /^(1|true)$/i.test(value) ? "TRUE" : "FALSE";
    if (type === "d") return this.serialOf(value) ?? value;
    return (type ?? "n") === "n" && value.trim() && Number.isFinite(Number(value)) ? Number(value) : unescaped(value);
  }

  /** The strict kind of file stores a date as ISO text. */
  private serialOf(iso: string): number | undefined {
    const parts = /^\d{4}-/.test(iso) ? iso.match(/[\d.]+/g)!.map(Number) : undefined;
    return parts && !this.countsFrom1904 ? (dateToSerial(parts) ?? undefined) : undefined;
  }

  private inFont(runs: readonly { text: string; font?: Element }[]): string {
    const drawn = runs.map(({ text, font }) => drawnIn(font?.value("name") ?? font?.value("rFont"), text));
    const spans = runs.map(({ font }, at): Span => {
      const align = font?.value("vertAlign");
      const script = align === "superscript" ? "sup" : align === "subscript" ? "sub" : undefined;
      return { html: escaped(drawn[at]!).replaceAll("\n", "<br>"), script, struck: isSet(font?.child("strike")) };
    });
    return spans.some(({ script, struck }) => script || struck)
      ? this.book.file.markdown(joinSpans(spans))
      : drawn.join("");
  }

  private styleOf(index: number): Style {
    const known = this.styles.get(index);
    if (known) return known;
    const entry = (list: string, at: unknown): Element | undefined => this.sheet?.child(list)?.children[Number(at)];
    const { numFmtId = "0", fontId, fillId } = entry("cellXfs", index)?.attributes ?? {};
    const own = byAttribute(this.sheet?.child("numFmts")?.children, "numFmtId").get(numFmtId);
    const font = entry("fonts", fontId);
    const isPlain = this.inFont([{ text: "a", font }]) === "a";
    const style = {
      format: formatOf(own?.attribute("formatCode") ?? builtInFormat(Number(numFmtId)), this.countsFrom1904),
      // Most fonts change nothing in the text, and cost nothing more here.
      font: isPlain ? undefined : font,
      isFilled: entry("fills", fillId)?.child("patternFill")?.attribute("patternType") === "solid",
    };
    this.styles.set(index, style);
    return style;
  }
}

/** Beside these, a Japanese text holds its pronunciation. */
export function isRun({ name }: Element): boolean {
  return name === "r" || name === "t";
}
