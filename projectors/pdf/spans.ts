import type { PDFPageProxy } from "unpdf/pdfjs";

/** A piece of text, placed as its reader sees it: `y` is the baseline, and grows down the page. */
export interface Span {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly size: number;
  readonly monospace?: boolean;
  readonly rightToLeft?: boolean;
}

/** The page's text in drawing order, one list for each direction that it runs in, each turned upright. */
export function spansOf({ items, styles }: Awaited<ReturnType<PDFPageProxy["getTextContent"]>>): Span[][] {
  const directions = new Map<number, Span[]>();
  const add = (degrees: number, span: Span): void =>
    void (directions.get(degrees)?.push(span) ?? directions.set(degrees, [span]));

  for (const item of items) {
    if (!("str" in item) || item.str.trim() === "") continue;
    const [a, b, c, d, x, y] = item.transform;
    const { vertical, fontFamily } = styles[item.fontName] ?? {};
    // To the nearest five degrees, as the lines of a recognised scan each lean a little.
    const degrees = (Math.round((Math.atan2(b, a) * 36) / Math.PI) * 5 + (vertical ? 270 : 360)) % 360;
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const left = x * cos + y * sin;
    add(degrees, {
      text: item.str,
      left,
      right: left + Math.abs(vertical ? item.height : item.width),
      // Mirrored text has its top on the other side.
      y: (x * sin - y * cos) * (a * d < b * c ? -1 : 1),
      size: Math.hypot(c, d) || 1,
      // CJK fonts are of fixed pitch too, but are not code.
      monospace: fontFamily === "monospace" && !/[\u2e80-\uffff]/.test(item.str),
      rightToLeft: item.dir === "rtl",
    });
  }
  return [...directions.values()].sort((one, other) => other.length - one.length);
}
