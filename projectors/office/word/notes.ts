// Footnotes, endnotes and comments. Each is given after the block that cites it, so that one read has both.
import { clip } from "../../../core/api.ts";
import type { Part } from "../file/package.ts";
import { byAttribute, type Element } from "../file/xml.ts";
import { commentLine, escaped, tag } from "../text/html.ts";
import { numeral } from "../text/numerals.ts";

type Kind = "footnote" | "endnote" | "comment";

/** Writes the blocks inside `content`, which lies in `part`. */
type Write = (content: Element, part: Part) => string;

const QUOTED_CHARACTERS = 80;

export class Notes {
  private readonly main: Part;
  private readonly parts = new Map<Kind, { part: Part; notes: Map<string | undefined, Element> }>();
  /** Each section's settings, which stand at its end. The first is that of the section under way. */
  private readonly sections: Element[];
  private readonly counts = { footnote: 0, endnote: 0 };
  /** For each comment, the text that it is about so far, and which of them have not ended. */
  private readonly quotes = new Map<string | undefined, string>();
  private readonly quoting = new Set<string | undefined>();
  private readonly due: ((write: Write) => string)[] = [];
  private states = new Map<string | undefined, Element>();

  static async of(main: Part): Promise<Notes> {
    const all = new Notes(main);
    for (const kind of ["footnote", "endnote", "comment"] as const) {
      const part = await main.open(`${kind}s`);
      if (part) all.parts.set(kind, { part, notes: byAttribute(part.root.children, "id") });
    }
    all.states = byAttribute((await main.open("commentsExtended"))?.root.children, "paraId");
    return all;
  }

  private constructor(main: Part) {
    this.main = main;
    this.sections = main.root.findAll("sectPr");
  }

  endSection(): void {
    this.sections.shift();
    for (const kind of ["footnote", "endnote"] as const)
      if (this.sections[0]?.value(`${kind}Pr`, "numRestart") === "eachSect") this.counts[kind] = 0;
  }

  /** The mark of a note. One whose mark is typed after it takes no number. */
  cite(kind: "footnote" | "endnote", reference: Element, isDeleted: boolean): string {
    const settings = this.sections[0]?.child(`${kind}Pr`);
    if (settings?.value("numRestart") === "eachPage")
      this.main.file.omit("page breaks; notes that Word numbers by page are numbered straight through");
    const style = settings?.value("numFmt") ?? (kind === "endnote" ? "lowerRoman" : "decimal");
    const isNumbered = !reference.isOn("customMarkFollows") && !isDeleted;
    const number = isNumbered ? this.counts[kind]++ + Number(settings?.value("numStart") ?? 1) : undefined;
    const mark = number === undefined ? `[${kind}]` : `[^${numeral(number, style, this.main.file)}]`;
    this.take(kind, reference, (html) => `${mark}: ${html}`);
    return mark;
  }

  startQuote(id: string | undefined): void {
    this.quoting.add(id);
  }

  endQuote(id: string | undefined): void {
    this.quoting.delete(id);
  }

  quote(text: string): void {
    for (const id of this.quoting) this.quotes.set(id, (this.quotes.get(id) ?? "") + text);
  }

  comment(reference: Element): void {
    this.take("comment", reference, (html, note) => {
      const [author, quote] = [note.attribute("author"), this.quotes.get(note.attribute("id"))?.trim()];
      const state = this.states.get(note.all("p").at(-1)?.attribute("paraId"));
      const about = state?.attribute("paraIdParent") ? "in reply" : quote && `on "${clip(quote, QUOTED_CHARACTERS)}"`;
      const facts = [author && `by ${author}`, about, state?.isOn("done") && "(resolved)"];
      return commentLine(
        facts.map((fact) => fact && escaped(fact)),
        html,
      );
    });
  }

  /** The notes that have been cited since the last call, and those that they cite. */
  flush(write: Write): string {
    let html = "";
    for (let note = this.due.shift(); note; note = this.due.shift()) html += tag("section", note(write));
    return html;
  }

  private take(kind: Kind, reference: Element, label: (html: string, note: Element) => string): void {
    const { part, notes } = this.parts.get(kind) ?? {};
    const note = notes?.get(reference.attribute("id"));
    // A note is given once, even if it cites itself.
    notes?.delete(reference.attribute("id"));
    if (part && note) this.due.push((write) => label(runIn(write(note, part)), note));
  }
}

/** Plain paragraphs as lines, so that a label can stand on the first. */
export function runIn(html: string): string {
  return html
    .replaceAll("<p></p>", "")
    .replaceAll("</p><p>", "<br>")
    .replace(/^<p>\u00A0*(.*?)<\/p>/s, "$1");
}
