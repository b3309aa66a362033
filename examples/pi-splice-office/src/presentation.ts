import type { Input, Projection } from "pi-splice";
import { all, Container, childrenOf, first } from "./container.ts";
import { describe, Part, placeholderOf } from "./shapes.ts";

export default async function projectPresentation(input: Input): Promise<Projection> {
  const range = /^(?:slide=(\d+)(?:-(\d+))?)?$/.exec(input.part ?? "");
  if (!range) throw new Error("a presentation has only slides. Send slide=N, slide=N-M, or no selector.");
  const file = new Container(await input.bytes(), "presentation");
  const deck = new Part(file, "ppt/presentation.xml");
  const ids = childrenOf(childrenOf(deck.root, "sldIdLst")[0]).map((entry) => entry.getAttribute("r:id"));
  const [from, to] = [Number(range[1] ?? 1), Number(range[2] ?? range[1] ?? ids.length)];
  if (input.part && (from < 1 || from > Math.min(to, ids.length)))
    throw new Error(`no such slide: they count from 1, and it has ${ids.length}.`);

  const authors = ["commentAuthors", "authors"].flatMap((type) => childrenOf(deck.open(type)?.root));
  const names = new Map(authors.map((author) => [author.getAttribute("id"), author.getAttribute("name")]));
  const seenLayouts = new Set<string>();
  const slides = ids.slice(from - 1, to).map((id, index) => {
    const slide = deck.open(id);
    if (!slide) return `## Slide ${from + index}\n\n[Left out: the presentation lacks this slide's file]`;
    const heading = `## Slide ${from + index}${/^(0|false)$/.test(slide.root.getAttribute("show") ?? "") ? " (hidden)" : ""}`;
    const shapes = shapesOf(slide).flatMap((shape) => describe(shape, slide));
    return [
      heading,
      ...shapes,
      ...backgroundOf(slide, seenLayouts),
      ...notesOf(slide),
      ...commentsOf(slide, names),
    ].join("\n\n");
  });
  return {
    kind: `PowerPoint presentation, ${ids.length} ${ids.length === 1 ? "slide" : "slides"}`,
    text: slides.join("\n\n"),
  };
}

function shapesOf(part: Part): Element[] {
  return childrenOf(first(part.root, "spTree"));
}

/** What a layout or a master puts on all of its slides, such as "Confidential", is given with the first of them. */
function backgroundOf(part: Part, seen: Set<string>, type = "slideLayout"): string[] {
  const path = part.pathTo(type);
  if (!path || seen.has(path) || part.root.getAttribute("showMasterSp") === "0") return [];
  seen.add(path);
  const layout = part.open(type);
  if (!layout) return [];
  const own = shapesOf(layout).flatMap((shape) => (placeholderOf(shape) ? [] : describe(shape, layout)));
  return [
    ...(own.length > 0 ? [`On each slide of this design: ${own.join("; ")}`] : []),
    ...backgroundOf(layout, seen, "slideMaster"),
  ];
}

function notesOf(slide: Part): string[] {
  const page = slide.open("notesSlide");
  const notes = page
    ? shapesOf(page).flatMap((shape) => (/^sld/.test(placeholderOf(shape) ?? "") ? [] : describe(shape, page)))
    : [];
  return notes.length > 0 ? [`Notes: ${notes.join("\n")}`] : [];
}

function commentsOf(slide: Part, names: Map<string | null, string | null>): string[] {
  const page = slide.open("comments");
  if (!page) return [];
  return all(page.root, "cm")
    .flatMap((comment) => [comment, ...all(comment, "reply")])
    .map((comment) => {
      const text =
        childrenOf(comment, "text")[0]?.textContent ?? page.paragraphs(childrenOf(comment, "txBody")[0]).join("\n");
      return `Comment by ${names.get(comment.getAttribute("authorId")) ?? "someone"}: ${text}`;
    });
}
