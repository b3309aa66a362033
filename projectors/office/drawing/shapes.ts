// What is drawn on a page, a sheet or a slide. Whatever has no text is named.
import type { Part } from "../file/package.ts";
import type { Element } from "../file/xml.ts";
import { escaped, table, tag } from "../text/html.ts";
import { chartOf } from "./chart.ts";
import { diagramOf } from "./diagram.ts";
import { paragraphsOf, type Scene } from "./paragraphs.ts";

export interface Canvas extends Scene {
  /** Writes a text box of Word's, which holds whatever a page can. */
  textBox?(content: Element): string;
}

const SHAPE = /^(sp|cxnSp|wsp|shape|rect|roundrect|oval|line|polyline)$/;
const LABEL = /^(docPr|cNvPr|nv\w+Pr)$/;

/** `described` is the alternative text of the nearest shape that has one. */
export function drawingOf(element: Element, canvas: Canvas, described = ""): string {
  if (LABEL.test(element.name)) return mediaOf(element, canvas.part);
  const holder = element.children.find(({ name }) => LABEL.test(name));
  const label = holder?.child("cNvPr") ?? holder;
  const own = label?.attribute("descr") || label?.attribute("title") || element.attribute("alt");
  const description = own ? escaped(own) : described;
  let html = contentOf(element, canvas, description);
  if (!html && own) html = tag("div", `[drawing: ${description}]`);
  // An empty placeholder draws nothing.
  else if (!html && SHAPE.test(element.name) && !holder?.find("ph") && !element.find("txbxContent"))
    canvas.part.file.omit("shapes and lines that have no text");
  const link = canvas.part.target(label?.child("hlinkClick")?.attribute("id"));
  if (link && !canvas.part.file.has(link)) html += ` <a href="${escaped(link)}">link</a> `;
  return label?.isOn("hidden") && html ? tag("div", "[hidden]", tag("dd", html)) : html;
}

function contentOf(element: Element, canvas: Canvas, description: string): string {
  const { part } = canvas;
  const named = (kind: string): string => `[${kind}${description && `: ${description}`}]`;
  const object = element.child("OLEObject") ?? element.child("objectEmbed");
  if (object) return embedded(object, part);
  switch (element.name) {
    case "txbxContent":
      return canvas.textBox?.(element) ?? "";
    case "txBody":
      return paragraphsOf(element, canvas);
    case "textpath":
      return element.attribute("string") ? tag("div", escaped(element.attribute("string")!)) : "";
    case "tbl":
      return tableOf(element, { ...canvas, inherited: [] });
    case "blip":
    case "imagedata": {
      const source = part.target(["embed", "link", "id"].map((name) => element.attribute(name)).find(Boolean));
      return source ? `<img alt="${description || "image"}" src="${escaped(source)}"> ` : "";
    }
    case "chart": {
      const chart = part.figures.get(element.attribute("id"));
      const notes = [...(chart?.figures.values() ?? [])].map((part) => (part ? drawingOf(part.root, { part }) : ""));
      return chart ? chartOf(chart, description) + notes.join("") : named("chart");
    }
    case "relIds": {
      const diagram = part.figures.get(element.attribute("dm"));
      return tag("div", named("diagram")) + (diagram ? diagramOf(diagram) : "");
    }
    case "oleObj":
      return embedded(element, part);
    case "contentPart":
      return named("ink");
    case "control":
      return `[control: ${escaped(element.attribute("name") ?? "")}]`;
    // A template for shapes, and the settings of one.
    case "shapetype":
    case "extLst":
      return "";
  }
  const html = element.children.map((child) => drawingOf(child, canvas, description)).join("");
  // Such as a slicer, a 3D model or an add-in.
  const isOther =
    !html && element.name === "graphicData" && !/^(wsp|wgp|wpc|lockedCanvas)$/.test(element.children[0]?.name ?? "");
  return isOther ? named(element.children[0]?.name ?? "object") : html;
}

/** A film or a sound is named in the label of the picture that stands for it. */
function mediaOf(label: Element, part: Part): string {
  const media = label.find("videoFile") ?? label.find("audioFile");
  const source = escaped(part.target(media?.attribute("link")) ?? "");
  return media ? `<a href="${source}">${media.name.replace("File", "")}</a> ` : "";
}

/** A link to another file inside this one, or beside it. */
export function embedded(object: Element, part: Part): string {
  const target = part.target(object.attribute("id")) ?? "";
  if (part.file.has(target)) part.file.embedded.add(target);
  const kind = object.attribute("ProgID") || object.attribute("progId") || "file";
  return `<embed title="${escaped(kind)}" src="${escaped(target)}">`;
}

function tableOf(grid: Element, scene: Scene): string {
  const rows = grid
    .all("tr")
    .map((row) => row.all("tc").filter((cell) => !cell.isOn("hMerge") && !cell.isOn("vMerge")));
  return table(
    rows.map((cells) =>
      cells.map((cell) => ({
        html: paragraphsOf(cell.child("txBody"), scene),
        columns: Number(cell.attribute("gridSpan") ?? 1),
        rows: Number(cell.attribute("rowSpan") ?? 1),
      })),
    ),
  );
}
