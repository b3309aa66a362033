// What stands on a slide. Whatever has no text is named.
import { posix } from "node:path";
import { all, type Container, childrenOf, first, isOn, pathOf } from "./container.ts";
import { paragraphsOf } from "./slide-text.ts";
import { tableHead, tableRow } from "./table.ts";

/** One XML file of a presentation, with the files and addresses that it refers to. */
export class Part {
  readonly root: Element;
  private readonly deck: Container;
  private readonly path: string;
  private readonly links: Element[];

  constructor(deck: Container, path: string) {
    const links = posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`);
    this.deck = deck;
    this.path = path;
    this.root = deck.xml(path);
    this.links = deck.has(links) ? childrenOf(deck.xml(links)) : [];
  }

  /** The file with this id, or the first of this type. */
  pathTo(key: string | null | undefined): string | undefined {
    const link = this.links.find(
      (each) => each.getAttribute("Id") === key || each.getAttribute("Type")?.endsWith(`/${key}`),
    );
    return link && pathOf(link.getAttribute("Target") ?? "", this.path);
  }

  open(key: string | null | undefined): Part | undefined {
    const path = this.pathTo(key);
    return path && this.deck.has(path) ? new Part(this.deck, path) : undefined;
  }

  paragraphs(body: Element | undefined): string[] {
    const external = (id: string): Element | undefined =>
      this.links.find((each) => each.getAttribute("Id") === id && each.getAttribute("TargetMode"));
    return paragraphsOf(body, (id) => external(id)?.getAttribute("Target") ?? undefined);
  }
}

export function placeholderOf(shape: Element): string | undefined {
  const mark = first(childrenOf(shape)[0], "ph");
  return mark && (mark.getAttribute("type") || "body");
}

export function describe(shape: Element, part: Part): string[] {
  const blocks = contentOf(shape, part).filter(Boolean);
  return isOn(first(childrenOf(shape)[0], "cNvPr"), "hidden") ? blocks.map((text) => `[hidden] ${text}`) : blocks;
}

function contentOf(shape: Element, part: Part): string[] {
  const description = first(shape, "cNvPr")?.getAttribute("descr");
  const named = (kind: string): string => `[${[kind, description].filter(Boolean).join(": ")}]`;
  switch (shape.localName) {
    case "grpSp":
      return childrenOf(shape).flatMap((each) => describe(each, part));
    case "AlternateContent":
      return childrenOf(childrenOf(shape)[0]).flatMap((each) => describe(each, part));
    case "sp": {
      const text = part.paragraphs(first(shape, "txBody")).join("\n");
      if (!text) return description || first(shape, "blip") ? [named(first(shape, "blip") ? "image" : "shape")] : [];
      return [
        /title/i.test(placeholderOf(shape) ?? "") && placeholderOf(shape) !== "subTitle"
          ? `### ${text.replaceAll("\n", " ")}`
          : text,
      ];
    }
    case "pic":
      return [named(first(shape, "videoFile") ? "video" : first(shape, "audioFile") ? "audio" : "image")];
    case "contentPart":
      return [named("ink")];
    case "graphicFrame": {
      if (first(shape, "tbl"))
        return [table(all(shape, "tr").map((row) => childrenOf(row, "tc").map((cell) => cellText(cell, part))))];
      const chart = first(shape, "chart");
      if (chart) return [named("chart"), ...chartData(part.open(chart.getAttribute("r:id")))];
      const diagram = part.open(first(shape, "relIds")?.getAttribute("r:dm"));
      if (!diagram) return [named("embedded object")];
      return [
        [
          named("diagram"),
          ...all(diagram.root, "pt").flatMap((point) => diagram.paragraphs(childrenOf(point, "t")[0])),
        ].join("\n"),
      ];
    }
    default:
      return [];
  }
}

function cellText(cell: Element, part: Part): string {
  return isOn(cell, "vMerge") ? "↑" : isOn(cell, "hMerge") ? "←" : part.paragraphs(first(cell, "txBody")).join("\n");
}

function table([head = [], ...rows]: string[][]): string {
  return [tableHead(head), ...rows.map(tableRow)].join("\n");
}

/** Its titles, and the copy of its numbers that a chart keeps. */
function chartData(chart: Part | undefined): string[] {
  const points = (series: Element, ...names: string[]): Map<string | null, string> => {
    const list = names.flatMap((name) => childrenOf(series, name))[0];
    // Categories may have several levels.
    const groups = Map.groupBy(all(list, "pt"), (point) => point.getAttribute("idx"));
    return new Map(
      [...groups].map(([index, levels]) => [index, levels.map((point) => point.textContent?.trim()).join(", ")]),
    );
  };
  const series = all(chart?.root, "ser").map((each) => {
    const labels = points(each, "cat", "xVal");
    const values = [...points(each, "val", "yVal")].map(
      ([index, value]) => `${labels.get(index) ?? `#${Number(index) + 1}`} = ${value}`,
    );
    return `${first(childrenOf(each, "tx")[0], "v")?.textContent ?? "Series"}: ${values.join("; ") || "[values left out]"}`;
  });
  const titles = all(chart?.root, "title").flatMap((title) => chart?.paragraphs(first(title, "rich")) ?? []);
  return [[...titles, ...series].join("\n") || "[values left out]"];
}
