import { ARM_NAMES, ARMS, type Task } from "./compare.ts";
import { byWay, meanOf, ratioOf } from "./report.ts";
import { times } from "./table.ts";
import { costOf, OUTPUT_WEIGHT, type Spend } from "./worker.ts";

const [WIDTH, LEFT, RIGHT, ROW] = [760, 100, 130, 20];

/** The colours stay apart for colour-blind readers. */
const PARTS: readonly [title: string, colour: string, cost: (spend: Spend) => number][] = [
  ["prompt", "#999999", (spend) => spend.prompt],
  ["reads", "#0072b2", (spend) => spend.read],
  [`calls, times ${OUTPUT_WEIGHT}`, "#e69f00", (spend) => spend.call * OUTPUT_WEIGHT],
  ["edit results", "#009e73", (spend) => spend.result],
];

const text = (x: number, y: number, content: string, attributes = ""): string =>
  `<text x="${x.toFixed(1)}" y="${y}"${attributes && ` ${attributes}`}>${content}</text>`;

const bar = (x: number, y: number, width: number, colour: string): string =>
  `<rect x="${x.toFixed(1)}" y="${y - 13}" width="${width.toFixed(1)}" height="16" fill="${colour}"/>`;

/** The mean cost of a change as stacked bars on one scale, for each way and arm. */
export function chart(tasks: readonly Task[]): string {
  const ways = byWay(tasks);
  const largest = Math.max(...ways.flatMap(([, own]) => ARM_NAMES.map((arm) => meanOf(own, arm, costOf))));
  const title = "Mean cost of one real change, in input tokens (shorter is better)";
  const shapes = [text(16, 28, title, 'font-size="16" font-weight="bold"')];
  for (const [index, [name, colour]] of PARTS.entries()) {
    shapes.push(bar(LEFT + index * 125, 56, 16, colour), text(LEFT + index * 125 + 22, 56, name));
  }
  let y = 56;
  for (const [way, own] of ways) {
    y += ROW + 8;
    shapes.push(text(16, y, `${way.title}: ${own.length} jobs`, 'font-weight="bold"'));
    for (const arm of ARM_NAMES) {
      y += ROW;
      shapes.push(text(LEFT - 8, y, ARMS[arm], 'text-anchor="end"'));
      let x = LEFT;
      for (const [, colour, cost] of PARTS) {
        const width = (meanOf(own, arm, cost) / largest) * (WIDTH - LEFT - RIGHT);
        shapes.push(bar(x, y, width, colour));
        x += width;
      }
      const ratio = arm === "pi" ? "" : ` (${times(ratioOf(own, costOf))})`;
      shapes.push(text(x + 6, y, Math.round(meanOf(own, arm, costOf)).toLocaleString("en") + ratio));
    }
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 20}" width="${WIDTH}" font-family="sans-serif" font-size="13">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#ffffff"/>',
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
