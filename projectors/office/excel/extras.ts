// What a sheet shows beside its cells.

import { phraseOf } from "../drawing/paragraphs.ts";
import { drawingOf, embedded } from "../drawing/shapes.ts";
import type { Part } from "../file/package.ts";
import { byAttribute, type Element } from "../file/xml.ts";
import { commentLine } from "../text/html.ts";
import { rowOf } from "./addresses.ts";
import { isRun } from "./cells.ts";
import { unescaped } from "./strings.ts";

/** A text that goes with a row. What belongs to the whole sheet goes with the first. */
export interface Extra {
  readonly row: number;
  readonly text: string;
  /** For a link: there is no need to give it if its cell spells it out. */
  readonly address?: string;
}

const LEFT_OUT = {
  conditionalFormatting: "conditional formatting",
  dataValidation: "drop-down lists and other rules for input",
  sparkline: "sparklines",
};
const MARGIN_CODES: Record<string, string> = {
  P: "[PAGE]",
  N: "[NUMPAGES]",
  D: "[DATE]",
  T: "[TIME]",
  F: "[FILE]",
  A: "[SHEET]",
  G: "[image]",
  L: " ",
  C: " ",
  R: " ",
  "&": "&",
};

export async function extrasOf(sheet: Part, book: Part): Promise<Extra[]> {
  for (const [name, what] of Object.entries(LEFT_OUT)) if (sheet.root.find(name)) sheet.file.omit(what);
  const hasOldShapes =
    sheet.root.child("legacyDrawing") && !sheet.target("comments") && !sheet.root.child("oleObjects");
  if (hasOldShapes && !sheet.root.child("controls")) sheet.file.omit("form controls");
  return [...linksOf(sheet), ...(await commentsOf(sheet, book)), ...(await drawingsOf(sheet)), ...marginsOf(sheet)];
}

function linksOf(sheet: Part): Extra[] {
  return sheet.root.findAll("hyperlink").map((link) => {
    const { ref, location } = link.attributes;
    const address = [sheet.target(link.attribute("id")), location].filter(Boolean).join("#");
    return { row: rowOf(ref), text: `[Link at ${ref}: ${address}]`, address };
  });
}

async function commentsOf(sheet: Part, book: Part): Promise<Extra[]> {
  const threads = (await sheet.open("threadedComment"))?.root.all("threadedComment") ?? [];
  const people = byAttribute(threads.length > 0 ? (await book.open("person"))?.root.children : [], "id");
  const notes = (await sheet.open("comments"))?.root;
  const authors = notes?.findAll("author") ?? [];
  // Each thread is stored a second time, as a note for older versions of Excel.
  const threaded = byAttribute(threads, "ref");
  const comments = [
    ...threads,
    ...(notes?.findAll("comment") ?? []).filter((note) => !threaded.has(note.attribute("ref"))),
  ];
  return comments.map((comment) => {
    const { ref, personId, authorId } = comment.attributes;
    const author = people.get(personId)?.attribute("displayName") ?? authors[Number(authorId)]?.text;
    const body = comment.child("text");
    const runs = body?.children.filter(isRun) ?? [];
    const typed = runs.length > 0 ? runs.map((run) => (run.child("t") ?? run).text).join("") : (body?.text ?? "");
    const text = unescaped(typed).replace(/\s+/g, " ").trim();
    // Excel starts a note with its author's name.
    const facts = [
      `at ${ref}`,
      author && !text.startsWith(author) && `by ${author}`,
      comment.isOn("done") && "(resolved)",
    ];
    return { row: rowOf(ref), text: commentLine(facts, text) };
  });
}

async function drawingsOf(sheet: Part): Promise<Extra[]> {
  const { file, root } = sheet;
  const part = await sheet.open("drawing");
  const anchors = part?.root.children ?? [];
  // A control's shape is stored as hidden, and only holds its label.
  const isControl = (anchor: Element): boolean => anchor.child("sp")?.find("compatExt") !== undefined;
  const shapes = new Map(anchors.filter(isControl).map((anchor) => [anchor.find("cNvPr")?.attribute("id"), anchor]));
  const blocks = [
    ...anchors.filter((anchor) => !isControl(anchor)).map((anchor) => drawingOf(anchor, { part: part! })),
    ...root.findAll("oleObject").map((object) => embedded(object, sheet)),
  ];
  for (const control of root.findAll("control")) {
    const { objectType = "ActiveX control", checked } = (await controlSettings(control, sheet)) ?? {};
    const label = part ? phraseOf(shapes.get(control.attribute("shapeId"))?.find("txBody"), { part }) : "";
    const state = /^(CheckBox|Radio)$/.test(objectType) ? (checked === "Checked" ? "x" : " ") : objectType;
    blocks.push(`[${state.replace(/[^\w ]/g, "")}] ${label} (row ${Number(control.find("row")?.text ?? 0) + 1})`);
  }
  return blocks.map((html) => ({ row: 1, text: file.markdown(html) })).filter(({ text }) => text);
}

async function controlSettings(control: Element, sheet: Part): Promise<Element["attributes"] | undefined> {
  return (await sheet.open(control.attribute("id")))?.root.attributes;
}

/** The headers and footers of a printed page. Their other codes set fonts and colours. */
function marginsOf({ root }: Part): Extra[] {
  return (root.child("headerFooter")?.children ?? []).flatMap(({ name, text: coded }) => {
    const text = coded.replace(/&("[^"]*"|K.{6}|\d+|.)/g, (_, code) => MARGIN_CODES[code] ?? "").replace(/\s+/g, " ");
    return text.trim() ? { row: 1, text: `[${name.endsWith("Header") ? "Header" : "Footer"}] ${text.trim()}` } : [];
  });
}
