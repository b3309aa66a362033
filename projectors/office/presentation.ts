import { phraseOf } from "./drawing/paragraphs.ts";
import { drawingOf } from "./drawing/shapes.ts";
import type { Part } from "./file/package.ts";
import { byAttribute, type Element } from "./file/xml.ts";
import type { Reader } from "./reader.ts";
import { readSequence } from "./sequence.ts";
import { commentLine, escaped, tag } from "./text/html.ts";

/** What a notes page has beside the notes: a picture of the slide, and the margins of a printed handout. */
const NOT_NOTES = /^(sldImg|sldNum|hdr|ftr|dt)$/;

export async function openPresentation(deck: Part): Promise<Reader> {
  const { file, root } = deck;
  const entries = root.child("sldIdLst")?.children ?? [];
  const sections = new Map(root.findAll("section").map((each) => [each.find("sldId")?.attribute("id"), each]));
  const lists = [await deck.open("commentAuthors"), await deck.open("authors")];
  const authors = byAttribute(
    lists.flatMap((list) => list?.root.children ?? []),
    "id",
  );
  const designs = new Map<string | undefined, Part | undefined>();
  const shownDesigns = new Set<Part>();

  async function designOf(part: Part | undefined, type: string): Promise<Part | undefined> {
    const path = part?.target(type);
    if (!designs.has(path)) designs.set(path, await part?.open(type));
    return designs.get(path);
  }

  /** What a layout or a master puts on all of its slides, such as "Confidential", is given with the first of them. */
  function backgroundOf(part: Part, [design, ...further]: (Part | undefined)[]): string {
    if (!design || part.root.isOff("showMasterSp") || shownDesigns.has(design)) return "";
    shownDesigns.add(design);
    const shapes = shapesOf(design).filter((shape) => !placeholderOf(shape) && !isBeside(shape, root));
    const html = shapes.map((shape) => drawingOf(shape, { part: design })).join("");
    return (html && tag("div", "[On each slide of this design]", tag("dd", html))) + backgroundOf(design, further);
  }

  async function textOf(number: number): Promise<string> {
    const entry = entries[number - 1]!;
    const part = await file.part(deck.target(entry.attribute("id")) ?? `slide ${number}`);
    const layout = await designOf(part, "slideLayout");
    const master = await designOf(layout, "slideMaster");
    const scene = { part, slideNumber: number - 1 + Number(root.attribute("firstSlideNum") ?? 1) };
    if (part.root.child("timing")?.find("spTgt")) file.omit("animations");

    const shapes = shapesOf(part);
    const title = shapes.find((shape) => /^(title|ctrTitle)$/.test(typeOf(shape) ?? "") && shape.child("txBody"));
    const name = phraseOf(title?.child("txBody"), scene).replace(/<\/?b>/g, "");
    const section = sections.get(entry.attributes.id)?.attribute("name");
    const facts = [part.root.isOff("show") && "hidden", section && `starts the section ${escaped(section)}`].filter(
      Boolean,
    );
    const blocks = [
      tag("h2", `Slide ${number}`, name && `: ${name}`, facts.length > 0 ? ` (${facts.join(", ")})` : ""),
      ...[...part.root.findAll("bg"), ...shapes, ...part.root.findAll("controls")]
        .filter((shape) => shape !== title)
        .map((shape) => drawingOf(shape, { ...scene, inherited: inheritedBy(shape, layout, master) })),
      notesOf(await part.open("notesSlide")),
      commentsOf(await part.open("comments"), authors),
      backgroundOf(part, [layout, master]),
    ];
    return file.markdown(blocks.map((html) => tag("section", html)).join(""));
  }

  return readSequence(file, { kind: "PowerPoint presentation", unit: "slide", length: entries.length, textOf });
}

function shapesOf(part: Part | undefined): readonly Element[] {
  return part?.root.find("spTree")?.children ?? [];
}

/** A design often keeps a palette or a guide next to the slide. */
function isBeside(shape: Element, deck: Element): boolean {
  const [frame, slide] = [shape.find("xfrm"), deck.child("sldSz")];
  return ["x", "y"].some((axis) => {
    const start = Number(frame?.child("off")?.attribute(axis));
    return (
      start >= Number(slide?.attribute(`c${axis}`)) || start + Number(frame?.child("ext")?.attribute(`c${axis}`)) < 0
    );
  });
}

function placeholderOf(shape: Element): Element | undefined {
  return shape.children[0]?.find("ph");
}

function typeOf(shape: Element): string | undefined {
  const placeholder = placeholderOf(shape);
  return placeholder && (placeholder.attribute("type") ?? "body");
}

/** A placeholder takes its bullets and numbers from its twin in the layout, and that from the master. */
function inheritedBy(shape: Element, layout?: Part, master?: Part): (Element | undefined)[] {
  const indexOf = (each: Element): string | undefined =>
    placeholderOf(each) && (placeholderOf(each)!.attribute("idx") ?? "0");
  if (!placeholderOf(shape)) return [];
  const twin = shapesOf(layout).find((each) => indexOf(each) === indexOf(shape));
  const type = /^(title|ctrTitle|sldNum|ftr|dt)$/.test(typeOf(shape)!) ? typeOf(shape) : "body";
  const model = shapesOf(master).find((each) => typeOf(each) === type);
  const lists = [twin, model].map((each) => each?.child("txBody", "lstStyle"));
  return type === "body" ? [...lists, master?.root.child("txStyles", "bodyStyle")] : lists;
}

function notesOf(part: Part | undefined): string {
  const shapes = shapesOf(part).filter((shape) => !NOT_NOTES.test(typeOf(shape) ?? ""));
  const html = shapes.map((shape) => drawingOf(shape, { part: part! })).join("");
  return html && tag("div", "[Notes]", tag("dd", html));
}

function commentsOf(part: Part | undefined, authors: Map<string | undefined, Element>): string {
  const comments = (part?.root.all("cm") ?? []).flatMap((comment) => [comment, ...comment.findAll("reply")]);
  const lines = comments.map((comment) => {
    const author = authors.get(comment.attribute("authorId"))?.attribute("name");
    const facts = [author && `by ${escaped(author)}`, comment.attribute("status") === "resolved" && "(resolved)"];
    const html = escaped(comment.child("text")?.text ?? "") || phraseOf(comment.child("txBody"), { part: part! });
    return tag("div", commentLine(facts, html));
  });
  return lines.join("");
}
