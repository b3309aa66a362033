import type { Placement } from "./pdfium.ts";

/** The longer side of an image, in pixels. Providers shrink a larger one, and it costs more tokens. */
const IMAGE_SIDE = 1568;
/** In pixels a point. Small print is hard to read below the first, and tiles are drawn at the second. */
const LEGIBLE_SCALE = 1.2;
const TILE_SCALE = 1.5;
/** In pixels. A line that one tile cuts is whole in the next. */
const OVERLAP = 48;
/** In points. The format allows no larger page, so the tiles of a larger one are drawn smaller. */
const LARGEST_PAGE = 14_400;

/** An image, in pixels, of all or part of a page. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly page: Placement;
}

/** The frame for a whole page of this size in points. */
export function wholePage(pageWidth: number, pageHeight: number): Frame {
  const scale = IMAGE_SIDE / Math.max(pageWidth, pageHeight);
  const [width, height] = [pixelsOf(pageWidth, scale), pixelsOf(pageHeight, scale)];
  return { width, height, page: [0, 0, width, height] };
}

/** The rows of frames that cover a page too large to read in one. None for any other page. */
export function tilesOf(pageWidth: number, pageHeight: number): Frame[][] {
  const side = Math.max(pageWidth, pageHeight);
  if (side * LEGIBLE_SCALE <= IMAGE_SIDE) return [];
  const scale = TILE_SCALE * Math.min(1, LARGEST_PAGE / side);
  const [fullWidth, fullHeight] = [pixelsOf(pageWidth, scale), pixelsOf(pageHeight, scale)];
  return cut(fullHeight).map(([top, height]) =>
    cut(fullWidth).map(([left, width]) => ({ width, height, page: [-left, -top, fullWidth, fullHeight] })),
  );
}

function pixelsOf(points: number, scale: number): number {
  return Math.max(1, Math.round(points * scale));
}

function cut(length: number): [start: number, length: number][] {
  const count = Math.max(1, Math.ceil((length - OVERLAP) / (IMAGE_SIDE - OVERLAP)));
  const step = Math.ceil((length - OVERLAP) / count);
  return Array.from({ length: count }, (_, index) => [index * step, step + OVERLAP]);
}
