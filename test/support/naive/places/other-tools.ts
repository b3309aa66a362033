// What other tools print of a file, and what the model takes from it.
import type { Random } from "../random.ts";
import type { Sheet, Sighting } from "./sheet.ts";

export interface Output {
  /** A shell's. With none, it is Pi's `grep`. */
  readonly command?: string;
  readonly text: string;
  readonly sighting: Sighting;
  /** The lines that it shows whole. */
  readonly texts: readonly string[];
}

type Format = (number: number, text: string) => string;
type Tool = [command: string | undefined, format: Format];

const grep: Format = (number, text) => `${number}:${text}`;
const cat: Format = (number, text) => `${String(number).padStart(6)}\t${text}`;

export function someOutput(sheet: Sheet, random: Random): Output {
  const { path, live, now: version } = sheet;
  const all = [...live.lines.keys()];
  const start = random.below(all.length);
  const stretch = all.slice(start, start + 1 + random.below(20));
  const picked = random.chance(50) ? stretch : all.filter(() => random.chance(25));
  const span = `${start + 1},${start + stretch.length}`;
  const textOf = (index: number): string => live.lines[index]!.text;
  const output = (by: Sighting["by"], indexes: number[], [command, format]: Tool, numbers?: number[]): Output => ({
    command,
    text: indexes.map((index, at) => `${format(numbers?.[at] ?? index + 1, textOf(index))}\n`).join(""),
    texts: by === "mention" ? [] : indexes.map(textOf),
    sighting: {
      by,
      version,
      shown: new Set(indexes),
      numbers: numbers && new Map(indexes.map((index, at) => [index, numbers[at]!])),
    },
  });
  /** The second command numbers the lines that the first lets through. */
  const piped = (through: number[], indexes: number[], tool: Tool): Output =>
    output(
      "pipe",
      indexes,
      tool,
      indexes.map((index) => through.indexOf(index) + 1),
    );

  const rows: Tool[] = [
    [`grep -n . ${path}`, grep],
    ["grep -rn -C1 . .", (number, text) => `./${path}-${number}-${text}`],
    [`cat -n ${path} | grep .`, cat],
    [undefined, (number, text) => `${path}:${number}: ${text}`],
  ];
  const mentions: Tool[] = [
    ["go vet ./...", (number) => `./${path}:${number}:2: undefined: y`],
    ["tsc", (number) => `${path}(${number},5): error TS2304: Cannot find name 'y'.`],
    ["pytest", (number, text) => `  File "${path}", line ${number}, in main\n    ${text.trim()}`],
    ["cargo build", (number, text) => `error: unknown\n --> ${path}:${number}:5\n   |\n${number} | ${text}\n`],
    ["eslint .", (number) => `${path}\n  ${number}:5  error  no-undef\n`],
    [undefined, (number, text) => `${path}:${number}: ${text.slice(0, 4)}... [truncated]`],
  ];
  const cut: Tool = [`grep -n . ${path} | cut -c1-9`, (number, text) => grep(number, text).slice(0, 9)];
  const isWhole = (index: number): boolean => grep(index + 1, textOf(index)).length <= 9;
  const filled = all.filter((index) => textOf(index) !== "");
  const kinds = [
    () => output("mention", picked.slice(0, 4), random.pick(mentions)),
    () => output(picked.every(isWhole) ? "rows" : "mention", picked, cut),
    () => ({
      ...output("mention", stretch, [`sed -n '${span}p' ${path}`, (_, text) => text]),
      texts: stretch.map(textOf),
    }),
    () => piped(stretch, stretch, [`sed -n ${span}p ${path} | cat -n`, cat]),
    () =>
      piped(
        all.slice(start),
        picked.filter((index) => index >= start),
        [`tail -n +${start + 1} ${path} | grep -n .`, grep],
      ),
    () => piped(filled, picked.filter(textOf), [`grep . ${path} | grep -n .`, grep]),
  ];
  return random.chance(50) ? random.pick([kinds[0]!, ...kinds])() : output("rows", picked, random.pick(rows));
}
