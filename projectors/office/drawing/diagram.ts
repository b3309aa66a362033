import type { Part } from "../file/package.ts";
import { byAttribute, type Element } from "../file/xml.ts";
import { listItem } from "../text/html.ts";
import { phraseOf } from "./paragraphs.ts";

/** SmartArt, as the nested list that its text pane shows. */
export function diagramOf(part: Part): string {
  const points = byAttribute(part.root.findAll("pt"), "modelId");
  const order = (line: Element): number => Number(line.attribute("srcOrd"));
  const lines = part.root.findAll("cxn").filter((line) => (line.attribute("type") ?? "parOf") === "parOf");
  const below = Map.groupBy(
    lines.sort((one, other) => order(one) - order(other)),
    (line) => line.attribute("srcId"),
  );
  const items: string[] = [];
  const visit = (id: string | undefined, level: number): void => {
    const point = points.get(id);
    if (!points.delete(id)) return;
    const html = phraseOf(point?.child("t"), { part });
    if (html) items.push(listItem(level, "-", html));
    for (const line of below.get(id) ?? []) visit(line.attribute("destId"), html ? level + 1 : level);
  };
  // The root comes first. What it does not reach, such as the text on an arrow, follows.
  for (const id of points.keys()) visit(id, 0);
  return items.join("");
}
