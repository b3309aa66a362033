// What JSON, YAML and TOML have in common: each key is a declaration, named by its path.
import { count } from "../../../../core/api.ts";
import type { Lines } from "../../parse/lines.ts";
import { Edges } from "../edges.ts";
import { afterOpening } from "../opening.ts";
import type { Declaration, Declared } from "../types.ts";

/** A key with its value, or an element of a list, by its offsets. */
export interface Member {
  readonly path: readonly string[];
  readonly start: number;
  readonly end: number;
  /** Its name is its position. */
  readonly element?: boolean;
  /** Tells an element of a list from the others, or says what a list holds. */
  readonly title?: string;
  /** Commas part it from its neighbours. Those of YAML are not mended. */
  readonly commas?: "mended" | "other";
  /** More of it follows other members. */
  readonly split?: boolean;
  /** Where the keys of a table end, if it is one. Its subtables follow. */
  readonly ownEnd?: number;
}

export interface Scan {
  /** In the order of the file. */
  readonly members: readonly Member[];
  readonly comments: readonly (readonly [start: number, end: number])[];
  /** The line of the first syntax error. */
  readonly errorLine?: number;
  readonly summary?: string;
}

/** The keys whose value is the title of their element. */
export const TITLE_KEYS = ["name", "id", "uses", "title"];

/** In place of a name that is being looked for: every element is wanted. */
export const ALL = "*";

const MAX_KEYS = 12;

/** `[3 items: id, name]`, for a list whose elements have these keys. */
export function describeList(length: number, keys: ReadonlySet<string>): string {
  const named = [...[...keys].slice(0, MAX_KEYS), ...(keys.size > MAX_KEYS ? ["…"] : [])];
  return `[${count(length, "item")}${named.length > 0 ? `: ${named.join(", ")}` : ""}]`;
}

export function keysOf({ members, comments, errorLine, summary }: Scan, lines: Lines): Declared {
  const edges = new Edges(lines);
  for (const [start, end] of comments) edges.addComment(start, end);
  const declarations = members.map(
    ({ path, start, end, element, title, commas, split, ownEnd }, index): Declaration => {
      const [line, last] = [lines.at(start), lines.at(end)];
      const beginsLine = edges.beginsLine(start, line);
      const above = beginsLine ? edges.firstLineAbove(line) : line;
      const isAlone = beginsLine && edges.endsLine(end) && commas !== "other";
      // The first key of an item of YAML has the rest of its line, comment and all.
      const followsDash =
        !commas &&
        !element &&
        last === line &&
        start - lines.startOf(line) < 200 &&
        /^ *- +$/.test(lines.text.slice(lines.startOf(line), start));
      const first = index === 0 ? afterOpening(lines, above, line) : above;
      return {
        path,
        label: [path.at(-1), title].filter(Boolean).join(" ").replace(/\s+/g, " "),
        first,
        line,
        last,
        comments: first < line ? [[first, line - 1]] : undefined,
        element,
        ownEnd: ownEnd && lines.at(ownEnd),
        minor: last === line && ownEnd === undefined,
        obstacle: errorLine ? "doubt" : !isAlone ? "shared" : split ? "split" : undefined,
        listed: commas === "mended",
        span: followsDash
          ? [start, lines.trimmed(lines.startOf(line + 1) - 1)]
          : !isAlone && commas === "mended"
            ? [start, end]
            : undefined,
      };
    },
  );
  return { declarations, unparsed: errorLine ? String(errorLine) : undefined, literal: true, summary };
}
