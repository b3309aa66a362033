import { clip } from "../../core/api.ts";
import type { Cell } from "./parse.ts";

interface Heading {
  readonly level: number;
  readonly title: string;
  /** The number of its cell. */
  readonly cell: number;
  /** Nothing comes before it in that cell. */
  readonly isFirst: boolean;
}

/** Code and comments, which are matched only to be passed over, and then the three ways to write a heading. */
const BLOCKS = new RegExp(
  [
    /^ {0,3}(?<fence>`{3,}(?!.*`)|~{3,})[\s\S]*?(?:^ {0,3}\k<fence>|(?![\s\S]))|<!--[\s\S]*?(?:-->|(?![\s\S]))/,
    /^ {0,3}(?<hashes>#{1,6})[ \t]+(?<atx>.+?)(?:[ \t]+#+)?[ \t]*$/,
    /<h(?<digit>[1-6])\b[^>]*>(?<html>[\s\S]{1,500}?)<\/h\k<digit>>/,
    /^(?<setext>[^\s>*|+-].*)\n(?<rule>=+|-{2,})[ \t]*$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gim",
);

/** A row for each heading in the Markdown cells, with the selector of the cells up to the next of its rank. */
export function outlineOf(cells: readonly Cell[]): string[] {
  const headings = cells.flatMap(({ type, source }, index) =>
    type === "markdown" ? headingsIn(source, index + 1) : [],
  );
  const top = headings.reduce((least, { level }) => Math.min(least, level), 6);
  return headings.map(({ level, title, cell }, index) => {
    const next = headings.find((other, at) => at > index && other.level <= level);
    const last = next ? next.cell - Number(next.isFirst) : cells.length;
    return `${" ".repeat(level - top)}cell=${cell}${last > cell ? `-${last}` : ""} ${clip(title, 120)}`;
  });
}

function headingsIn(source: string, cell: number): Heading[] {
  const text = source.replaceAll("\r\n", "\n");
  return [...text.matchAll(BLOCKS)].flatMap(({ groups = {}, index }) => {
    const { hashes, atx, digit, html, setext, rule } = groups;
    const title = withoutTags(atx ?? html ?? setext ?? "");
    const level = hashes?.length ?? Number(digit ?? (rule?.startsWith("=") ? 1 : 2));
    return title ? [{ level, title, cell, isFirst: !withoutTags(text.slice(0, index)) }] : [];
  });
}

/** Notebooks set anchors and colours with HTML, in and before their headings. */
function withoutTags(text: string): string {
  return text
    .replace(/<\/?(a|b|i|br|center|div|em|font|span|strong)\b[^>]*>/gi, "")
    .replace(/\s+/g, " ")
    .trim();
}
