// A chart is given as its labels, and the copy of its numbers that it keeps.
import type { Part } from "../file/package.ts";
import { byAttribute, type Element, isSet } from "../file/xml.ts";
import { escaped, table, tag } from "../text/html.ts";
import { formatOf } from "../text/number-format.ts";
import { phraseOf } from "./paragraphs.ts";

interface Series {
  readonly name?: string;
  readonly labels?: Element;
  readonly values?: Element;
}

export function chartOf(chart: Part, description: string): string {
  const { root } = chart;
  const plots = root.find("plotArea")?.children.filter(({ name }) => name.endsWith("Chart")) ?? [];
  const kinds = [
    ...plots.map(({ name }) => name.replace(/(3D)?Chart$/, "")),
    ...root.findAll("series").map((series) => escaped(series.attribute("layoutId") ?? "")),
  ];
  // Titles and typed labels. A series' name is a `tx` too, but not inside one of these.
  const texts = ["title", "dLbl", "dispUnitsLbl"]
    .flatMap((name) => root.findAll(name))
    .map((label) => phraseOf(label.find("rich"), { part: chart }) || escaped(label.find("v")?.text ?? ""));
  const caption = [...new Set([...texts, description])].filter(Boolean).join("; ");
  const heading = `[${[...new Set(kinds)].join(" and ")} chart${caption && `: ${caption}`}]`.replace("[ ", "[");
  return tag("div", heading) + tablesOf(seriesOf(root), chart);
}

function seriesOf(root: Element): Series[] {
  const nameOf = (series: Element): string | undefined =>
    series
      .child("tx")
      ?.findAll("v")
      .map(({ text }) => text)
      .join(" ") || series.child("tx")?.find("f")?.text;
  // The kinds that came with Office 2016 keep their numbers apart from their series.
  const data = byAttribute(root.child("chartData")?.all("data"), "id");
  const newer = root.findAll("series").map((series) => {
    const own = data.get(series.value("dataId"));
    return { name: nameOf(series), labels: own?.child("strDim"), values: own?.child("numDim") };
  });
  const plots = root.find("plotArea")?.children ?? [];
  const older = plots
    .flatMap((plot) => plot.all("ser"))
    .flatMap((series) => {
      const [name, labels] = [nameOf(series), series.child("cat") ?? series.child("xVal")];
      const sizes = series.child("bubbleSize");
      const values = { name, labels, values: series.child("val") ?? series.child("yVal") };
      return sizes ? [values, { name: `${name ?? ""} (size)`, labels, values: sizes }] : [values];
    });
  return [...older, ...newer];
}

/** A row for each series. Those with the same labels share a table. */
function tablesOf(series: readonly Series[], chart: Part): string {
  const { chartPoints } = chart.file.input.bounds;
  const tables = new Map<string, string[][]>();
  for (const [index, { name, labels, values }] of series.entries()) {
    const [heads, numbers] = [pointsOf(labels, chart), pointsOf(values, chart)];
    const all = [...new Set([...heads.keys(), ...numbers.keys()])].sort((one, other) => one - other);
    if (all.length > chartPoints) chart.file.omit(`a chart's values past the first ${chartPoints} (chartPoints)`);
    const shown = all.slice(0, chartPoints);
    const head = ["", ...shown.map((at) => heads.get(at) ?? (heads.size > 0 ? "" : String(at + 1)))];
    const source = `[values not stored: ${values?.find("f")?.text ?? "none"}]`;
    const key = JSON.stringify(head);
    if (!tables.has(key)) tables.set(key, [head]);
    const cells = numbers.size > 0 ? shown.map((at) => numbers.get(at) ?? "") : [source];
    tables.get(key)!.push([name ?? `Series${index + 1}`, ...cells]);
  }
  return [...tables.values()]
    .map((rows) => table(rows.map((row) => row.map((text) => ({ html: escaped(text) })))))
    .join("");
}

/** By index. Labels may have several levels, innermost first. */
function pointsOf(source: Element | undefined, { root }: Part): Map<number, string> {
  const isNumeric = source?.name === "numDim" || source?.children.some(({ name }) => name.startsWith("num"));
  const usual = source?.find("formatCode")?.text ?? source?.child("lvl")?.attribute("formatCode") ?? "";
  const formatFor = (code: string): ((value: number) => string) => formatOf(code, isSet(root.child("date1904")));
  const format = formatFor(usual);
  const points = new Map<number, string>();
  for (const point of source?.findAll("pt") ?? []) {
    const [index, own] = [Number(point.attribute("idx")), point.attribute("formatCode")];
    const stored = (point.child("v") ?? point).text;
    const isNumber = isNumeric && stored.trim() && Number.isFinite(Number(stored));
    const text = (isNumber && (own ? formatFor(own) : format)(Number(stored))) || stored;
    points.set(index, points.has(index) ? `${text}: ${points.get(index)}` : text);
  }
  return points;
}
