import type { Section, TextProjection } from "../../core/api.ts";

/** What each format gives, for the part that was asked for. */
export interface Reader {
  project(): Promise<TextProjection>;
  scan(from: number): AsyncIterable<Section>;
}
