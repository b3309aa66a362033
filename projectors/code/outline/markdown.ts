import type { Declaration } from "./types.ts";

interface Heading {
  readonly level: number;
  readonly title: string;
  readonly line: number;
}

const ATX = /^ {0,3}(#{1,6})[ \t](.*)/;
const UNDERLINE = /^ {0,3}(=+|-+)[ \t]*$/;
const FENCE = /^[ \t]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})/;
/** Lists, quotes, tables, HTML and rules. A line of dashes under one of these makes no heading. */
const OTHER_BLOCK = /^ {0,3}([-*+][ \t]|\d+[.)][ \t]|[>|<]|\*\*\*+$|___+$)/;

/** Each heading, with the lines up to the next one of its level or above. */
export function sectionsOf(lines: readonly string[]): Declaration[] {
  const sections: { path: string[]; label: string; first: number; last: number; level: number }[] = [];
  const open: typeof sections = [];
  const close = (level: number, before: number): void => {
    let last = before - 1;
    while (last > 1 && lines[last - 1]!.trim() === "") last--;
    while (open.length > 0 && open.at(-1)!.level >= level) open.pop()!.last = last;
  };
  for (const { level, title, line } of headingsOf(lines)) {
    close(level, line);
    const path = [...(open.at(-1)?.path ?? []), title];
    open.push({ path, label: `${"#".repeat(level)} ${title}`, first: line, last: line, level });
    sections.push(open.at(-1)!);
  }
  close(1, lines.length + 1);
  return sections;
}

function* headingsOf(lines: readonly string[]): Iterable<Heading> {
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
    const [fence, atx, underline] = [FENCE.exec(line)?.[1], ATX.exec(line), UNDERLINE.exec(line)?.[1]];
    if (fence) closer = new RegExp(`^[ \\t]*${fence[0]}{${fence.length},}[ \\t]*$`);
    else if (/^ {0,3}<!--/.test(line) && !line.includes("-->")) closer = /-->/;
    else if (atx) {
      const title = atx[2]!
        .trim()
        .replace(/(^|\s)#+$/, "")
        .trim();
      if (title) yield { level: atx[1]!.length, title, line: index + 1 };
    } else if (underline && typeof block === "number") {
      const title = lines.slice(block, index).map((part) => part.trim());
      yield { level: underline[0] === "=" ? 1 : 2, title: title.join(" "), line: block + 1 };
    }

    if (closer || atx || underline || line.trim() === "") block = undefined;
    else if (OTHER_BLOCK.test(line)) block = "other";
    else if (!/^( {4}|\t)/.test(line)) block ??= index;
  }
}

function frontMatterLength(lines: readonly string[]): number {
  const marker = lines[0]?.trimEnd();
  if (marker !== "---" && marker !== "+++") return 0;
  return lines.findIndex((line, index) => index > 0 && [marker, "..."].includes(line.trimEnd())) + 1;
}
