import { annotationsOf, linksOf, readAnnotations, textIn } from "./annotations.ts";
import { attachmentsOfPage, offerAttachment } from "./attachments.ts";
import { Interpreter, type ShowsLayer } from "./content.ts";
import type { PageText } from "./pages.ts";
import type { Pdf } from "./pdfjs.ts";
import { textOf } from "./spans.ts";
import { oneLine, tidy } from "./tidy.ts";

/** A page as a viewer shows it: its text with the form's values in place, and then a line for each annotation. */
export async function readPage(pdf: Pdf, number: number, showsLayer: ShowsLayer): Promise<PageText> {
  const page = await pdf.parser.getPage(number - 1);
  const interpreter = new Interpreter(pdf, page, showsLayer);
  const content = await interpreter.runPage();
  const annotations = await annotationsOf(pdf, page);
  const notes = await readAnnotations(pdf, page, annotations, { interpreter, showsLayer, content });
  for (const alt of content.alts) notes.push(`image: ${oneLine(alt)}`);
  const text = tidy(`${textOf(content.glyphs)}\n\n${notes.map((note) => `[${note}]`).join("\n")}`);

  const { gaps } = content;
  // ActualText may have stood in for them.
  if (!text.includes("\uFFFD")) gaps.delete("unknown");
  const links = linksOf(pdf, page);
  const unbroken = links.length > 0 ? text.replace(/\s/g, "") : "";
  if (links.some(({ target }) => !unbroken.includes(target.replace(/^(https?:\/\/|mailto:)|\/$/g, ""))))
    gaps.add("links");
  return { text, gaps, omissions: attachmentsOfPage(pdf, number, annotations).map(offerAttachment) };
}

/** A line for each link that leads out of the document: its text, and where it leads. */
export async function readLinks(pdf: Pdf, number: number, showsLayer: ShowsLayer): Promise<PageText> {
  const page = await pdf.parser.getPage(number - 1);
  const links = linksOf(pdf, page);
  if (links.length === 0) return { text: "" };
  const { glyphs } = await new Interpreter(pdf, page, showsLayer).runPage();
  return { text: tidy([...new Set(links.map(({ box, target }) => `${textIn(glyphs, [box])}\t${target}`))].join("\n")) };
}
