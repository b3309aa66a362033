import type { ReadBounds } from "../../core/api.ts";

export interface HtmlBounds extends ReadBounds {
  /** Elements that nest deeper are read as siblings. */
  readonly depth: number;
  /** A larger or deeper page that does not mark its main content is shown whole, as the search would take too long. */
  readonly mainContentElements: number;
  readonly mainContentDepth: number;
  /** A longer outline leaves out its deepest headings. */
  readonly outlineBytes: number;
}
