// What stands inside one paragraph.
import { type Canvas, drawingOf } from "../drawing/shapes.ts";
import { type Element, isSet } from "../file/xml.ts";
import { equationOf } from "../text/equation.ts";
import { escaped, type Formatting, type Span } from "../text/html.ts";
import { drawnIn } from "../text/symbols.ts";
import type { Fields } from "./fields.ts";
import type { Notes } from "./notes.ts";
import { type Styles, settingIn } from "./styles.ts";

const MONOSPACED = /courier|consolas|menlo|monaco|lucida console|\b(mono|code)\b/i;
const CHANGES: Record<string, Formatting["change"]> = {
  ins: "inserted",
  moveTo: "inserted",
  del: "deleted",
  moveFrom: "deleted",
};
const CHARACTERS: Record<string, string> = {
  tab: "\t",
  ptab: "\t",
  br: "\n",
  cr: "\n",
  noBreakHyphen: "-",
  pgNum: "[PAGE]",
};

/** One stream of text, such as the body or a header, and what it shares with the others. */
export interface Story extends Canvas {
  readonly styles: Styles;
  readonly fields: Fields;
  readonly notes: Notes;
  /** Who has made tracked changes. */
  readonly editors: Set<string>;
}

export class Line {
  readonly spans: Span[] = [];
  /** Text boxes and charts, which follow the paragraph that they are tied to. */
  readonly figures: string[] = [];
  /** Whether it is all plain text in a typewriter's font. Unknown while there is no text. */
  isCode: boolean | undefined;
  private readonly story: Story;
  private readonly inherited: readonly Element[];

  constructor(paragraph: Element, style: string | undefined, story: Story) {
    this.story = story;
    this.inherited = [...story.styles.settings("rPr", style), ...story.styles.defaultSettings("rPr")];
    this.addAll(paragraph, {});
  }

  private addAll(parent: Element | undefined, formatting: Formatting): void {
    for (const child of parent?.children ?? []) this.add(child, formatting);
  }

  private add(element: Element, formatting: Formatting): void {
    const { name } = element;
    const { part, fields, notes, editors } = this.story;
    if (name === "r") this.addRun(element, formatting);
    else if (name === "oMath") this.addHtml(equationOf(element), formatting);
    else if (name === "oMathPara") this.addHtml(element.findAll("oMath").map(equationOf).join("<br>"), formatting);
    else if (name === "commentRangeStart") notes.startQuote(element.attribute("id"));
    else if (name === "commentRangeEnd") notes.endQuote(element.attribute("id"));
    else if (name === "hyperlink") {
      const [address, anchor] = [part.target(element.attribute("id")), element.attribute("anchor")];
      this.addAll(element, { ...formatting, link: address && anchor ? `${address}#${anchor}` : address });
    } else if (name === "fldSimple") {
      fields.begin();
      fields.addCode(element.attribute("instr") ?? "");
      if (element.find("r")) fields.separate();
      this.addAll(element, formatting);
      this.addText(fields.end(), formatting);
    } else if (Object.hasOwn(CHANGES, name)) {
      editors.add(element.attribute("author") ?? "");
      this.addAll(element, { ...formatting, change: formatting.change === "deleted" ? "deleted" : CHANGES[name] });
    } else if (!name.endsWith("Pr")) this.addAll(element, formatting);
  }

  private addRun(run: Element, outer: Formatting): void {
    const { styles, fields, notes } = this.story;
    const direct = run.child("rPr");
    const own = [...(direct ? [direct] : []), ...styles.settings("rPr", direct?.value("rStyle"))];
    const layers = [...own, ...this.inherited];
    const fonts = layers.map((layer) => layer.child("rFonts"));
    const font = fonts.find((each) => each?.attribute("ascii") ?? each?.attribute("asciiTheme"))?.attribute("ascii");
    const align = settingIn(layers, "vertAlign")?.attribute("val");
    const formatting: Formatting = {
      change: outer.change,
      link: outer.link ?? fields.link,
      hidden: isSet(settingIn(layers, "vanish")),
      highlighted: isSet(settingIn(own, "highlight")),
      struck: isSet(settingIn(layers, "strike")) || isSet(settingIn(layers, "dstrike")),
      // Bold from the paragraph's style, as in a heading, is not emphasis.
      bold: isSet(settingIn(own, "b")),
      script: align === "superscript" ? "sup" : align === "subscript" ? "sub" : this.scriptByPosition(run, own),
    };
    for (const child of run.children) {
      const { name } = child;
      if (name === "t" || name === "delText") {
        if (!fields.isStale) this.addText(drawnIn(font, child.text.replaceAll("\n", " ")), formatting);
        if (child.text.trim()) this.isCode = this.isCode !== false && MONOSPACED.test(font ?? "") && !formatting.link;
      } else if (Object.hasOwn(CHARACTERS, name)) this.addText(CHARACTERS[name]!, formatting);
      else if (name === "sym" || name === "symEx") this.addText(symbolOf(child), formatting);
      else if (name === "instrText" || name === "delInstrText") fields.addCode(child.text);
      else if (name === "fldChar") this.addFieldMark(child, formatting);
      else if (name === "footnoteReference" || name === "endnoteReference") {
        const mark = notes.cite(
          name === "endnoteReference" ? "endnote" : "footnote",
          child,
          formatting.change === "deleted",
        );
        this.addHtml(escaped(mark), { change: formatting.change });
      } else if (name === "commentReference") notes.comment(child);
      else if (name === "ruby") this.addRuby(child, formatting);
      else if (/^(drawing|pict|object|contentPart)$/.test(name)) this.addDrawing(child, formatting);
    }
  }

  /** A superscript is sometimes made by raising the text. Longer text that is raised is only being aligned. */
  private scriptByPosition(run: Element, settings: readonly Element[]): Formatting["script"] {
    const halfPoints = Number(settingIn(settings, "position")?.attribute("val") ?? 0);
    const isShort = Math.abs(halfPoints) >= 4 && /^\S{1,3}$/.test(run.child("t")?.text ?? "");
    if (!isShort || !/[\p{L}\d)]$/u.test(this.spans.at(-1)?.html ?? "")) return undefined;
    return halfPoints > 0 ? "sup" : "sub";
  }

  private addFieldMark(mark: Element, formatting: Formatting): void {
    const { fields } = this.story;
    const type = mark.attribute("fldCharType");
    if (type === "begin") fields.begin(mark.child("ffData"));
    else if (type === "separate") fields.separate();
    else this.addText(fields.end(), formatting);
  }

  private addRuby(ruby: Element, formatting: Formatting): void {
    this.addAll(ruby.child("rubyBase"), formatting);
    this.addText("(", formatting);
    this.addAll(ruby.child("rt"), formatting);
    this.addText(")", formatting);
  }

  private addDrawing(drawing: Element, { change, link }: Formatting): void {
    const html = drawingOf(drawing, this.story);
    if (!/<(p|div|h\d|pre|table)>/.test(html)) this.addHtml(html, { change, link });
    else this.figures.push(change === "deleted" ? `<del>${html}</del>` : html);
  }

  private addText(text: string, formatting: Formatting): void {
    this.story.notes.quote(text);
    if (text) this.spans.push({ ...formatting, html: escaped(text).replaceAll("\n", "<br>") });
  }

  private addHtml(html: string, formatting: Formatting): void {
    this.isCode = false;
    if (html) this.spans.push({ ...formatting, html });
  }
}

function symbolOf(symbol: Element): string {
  const code = Number.parseInt(symbol.attribute("char") ?? "", 16);
  const text = code <= 0x10ffff && code > 0 ? drawnIn(symbol.attribute("font"), String.fromCodePoint(code)) : "";
  return text.replace(/^\p{Co}?$/u, "[symbol]");
}
