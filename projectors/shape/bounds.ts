import type { ReadBounds } from "../../core/api.ts";

export interface ShapeBounds extends ReadBounds {
  /** Only so much of a file is looked at. */
  readonly sampleBytes: number;
  /** An object with more keys is taken for a table of values that are alike. */
  readonly keys: number;
}
