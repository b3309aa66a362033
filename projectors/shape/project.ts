import { count, formatBytes, type Input, type TextProjection } from "../../core/api.ts";
import type { ShapeBounds } from "./bounds.ts";
import { Shape } from "./shape.ts";

/** Later records are only counted. */
const SAMPLED_RECORDS = 5000;

/** Runs isolated. */
export default async function project(input: Input<ShapeBounds>): Promise<TextProjection> {
  const { name, mediaType = "", size, bounds } = input;
  const text = await input.text(bounds.sampleBytes);
  const share = Math.min(1, bounds.sampleBytes / size);
  const total = (found: number, noun: string): string =>
    share < 1 ? `about ${count(Number((found / share).toPrecision(2)), noun)}` : count(found, noun);
  const kind = share < 1 ? `shape, by its first ${formatBytes(bounds.sampleBytes)}` : "shape";
  const shape = new Shape(bounds.keys);

  if (/\.[ct]sv$/i.test(name) || /csv|tab-sep/.test(mediaType)) {
    const { rows, hasHeader, delimiter, columns } = (await import("./csv.ts")).scanCsv(text, SAMPLED_RECORDS);
    const summary = `${total(rows, "row")} ${hasHeader ? "below the" : "with no"} header, in ${count(columns.length, "column")}`;
    return { kind, text: [`${summary}, separated by ${JSON.stringify(delimiter)}`, ...columns].join("\n") };
  }

  const { addJson } = await import("./json.ts");
  const lines = text.split("\n").filter((line) => line.trim());
  // Many a file named .json has a value on each line.
  if (lines.length > 1 && addJson(new Shape(0), lines[0]!)) {
    for (const line of lines.slice(0, SAMPLED_RECORDS)) addJson(shape, line);
    const basis = lines.length > SAMPLED_RECORDS ? `. The first ${SAMPLED_RECORDS} are` : ", each";
    return { kind, text: shape.rows(`${total(lines.length, "record")}${basis}`).join("\n") };
  }
  const isValid = addJson(shape, text) || share < 1;
  return { kind: isValid ? kind : `${kind}, as far as it is valid JSON`, text: shape.rows("").join("\n") };
}
