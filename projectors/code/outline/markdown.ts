import type { Range } from "../../../core/api.ts";
import type { Declaration } from "./types.ts";

interface Heading {
  readonly level: number;
  readonly title: string;
  readonly lines: Range;
}

/** What a link or a footnote refers to. It serves the whole document. */
export interface Definition {
  readonly label: string;
  readonly lines: Range;
}

const ATX = /^ {0,3}(#{1,6})[ \t](.*)/;
const UNDERLINE = /^ {0,3}(=+|-+)[ \t]*$/;
const FENCE = /^[ \t]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})/;
/** Lists, quotes, tables, HTML and rules. A line of dashes under one of these makes no heading. */
const OTHER_BLOCK = /^ {0,3}([-*+][ \t]|\d+[.)][ \t]|[>|<]|\*\*\*+$|___+$)/;
/** A target for links, as MyST, Pandoc and HTML write it. */
const LABEL =
  /^ {0,3}(\([^()]+\)=|(\[\])?\{#[^{}]+\}|(<(a|span|div) (?=[^<>]*\b(id|name)=)[^<>]*(\/>|>\s*(<\/\4>|$))\s*)+)\s*$/;
const DEFINITION = /^ {0,3}\[(\^[^\]]+(?=\]:)|[^\]]+(?=\]:[ \t]*(<[^<>]*>|\S*)([ \t]+["'(].*)?\s*$))/;

/** Each heading, from its labels up to the next section of its level or above. Definitions at its end are left out. */
export function sectionsOf(lines: readonly string[]): Declaration[] {
  const sections: (Declaration & { last: number; level: number })[] = [];
  const open: typeof sections = [];
  const definitions = new Map<number, number>();
  const close = (level: number, before: number): void => {
    let last = before - 1;
    while (last > 1 && (lines[last - 1]!.trim() === "" || definitions.has(last)))
      last = (definitions.get(last) ?? last) - 1;
    while (open.length > 0 && open.at(-1)!.level >= level) open.pop()!.last = last;
  };
  for (const block of blocksOf(lines)) {
    const [line, last] = block.lines;
    if ("label" in block) {
      definitions.set(last, line);
      continue;
    }
    const { level, title } = block;
    const first = firstLabelAbove(lines, line);
    close(level, first);
    const path = [...(open.at(-1)?.path ?? []), title];
    const comments: Range[] = first < line ? [[first, line - 1]] : [];
    open.push({
      path,
      label: `${"#".repeat(level)} ${title}`,
      first,
      line,
      last,
      level,
      comments,
      heading: block.lines,
    });
    sections.push(open.at(-1)!);
  }
  close(1, lines.length + 1);
  return sections.map(({ level, ...section }) => section);
}

export function definitionsOf(lines: readonly string[]): Definition[] {
  return [...blocksOf(lines)].filter((block) => "label" in block);
}

/** A label that touches the text above it, and not the heading, belongs to that text. */
function firstLabelAbove(lines: readonly string[], heading: number): number {
  const isBlank = (line: number): boolean => (lines[line - 1] ?? "").trim() === "";
  for (let first = heading; ; ) {
    let bottom = first - 1;
    while (bottom > 0 && isBlank(bottom)) bottom--;
    let top = bottom + 1;
    while (LABEL.test(lines[top - 2] ?? "")) top--;
    if (top > bottom || (bottom < first - 1 && !isBlank(top - 1))) return first;
    first = top;
  }
}

/** A link's address or title may be indented below it. A footnote goes on as a list's item does. */
function endOfDefinition(lines: readonly string[], index: number, isFootnote: boolean): number {
  let last = index;
  for (let next = index + 1; next < lines.length; next++) {
    const line = lines[next]!;
    if (line.trim() === "") continue;
    const goesOn = next === last + 1 && !DEFINITION.test(line) && !ATX.test(line) && !LABEL.test(line);
    if (isFootnote ? !/^( {4}|\t)/.test(line) && (!goesOn || FENCE.test(line)) : !goesOn || /^\S/.test(line)) break;
    last = next;
  }
  return last;
}

function* blocksOf(lines: readonly string[]): Iterable<Heading | Definition> {
  /** Finds the end of the fence or comment that is open. */
  let closer: RegExp | undefined;
  /** The index at which the current paragraph began, or `other` inside any other block. */
  let block: number | "other" | undefined;
  for (let index = frontMatterLength(lines); index < lines.length; index++) {
    const line = lines[index]!;
    if (closer) {
      if (closer.test(line)) closer = undefined;
      continue;
    }
    const label = block === undefined ? DEFINITION.exec(line)?.[1] : undefined;
    if (label) {
      const last = endOfDefinition(lines, index, label.startsWith("^"));
      yield { label, lines: [index + 1, last + 1] };
      index = last;
      continue;
    }
    const [fence, atx, underline] = [FENCE.exec(line)?.[1], ATX.exec(line), UNDERLINE.exec(line)?.[1]];
    if (fence) closer = new RegExp(`^[ \\t]*${fence[0]}{${fence.length},}[ \\t]*$`);
    else if (/^ {0,3}<!--/.test(line) && !line.includes("-->")) closer = /-->/;
    else if (atx) {
      const title = atx[2]!
        .trim()
        .replace(/(^|\s)#+$/, "")
        .trim();
      if (title) yield { level: atx[1]!.length, title, lines: [index + 1, index + 1] };
    } else if (underline && typeof block === "number") {
      const title = lines.slice(block, index).map((part) => part.trim());
      yield { level: underline[0] === "=" ? 1 : 2, title: title.join(" "), lines: [block + 1, index + 1] };
    }

    if (closer || atx || underline || line.trim() === "" || LABEL.test(line)) block = undefined;
    else if (OTHER_BLOCK.test(line)) block = "other";
    else if (!/^( {4}|\t)/.test(line)) block ??= index;
  }
}

function frontMatterLength(lines: readonly string[]): number {
  const marker = lines[0]?.trimEnd();
  if (marker !== "---" && marker !== "+++") return 0;
  return lines.findIndex((line, index) => index > 0 && [marker, "..."].includes(line.trimEnd())) + 1;
}
