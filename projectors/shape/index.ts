import type { Options, Projector } from "../../core/api.ts";
import type { ShapeBounds } from "./bounds.ts";

/** What the records of a data file are like, and how many there are. */
export function shape(options?: Options<ShapeBounds>): Projector<ShapeBounds> {
  return {
    name: "shape",
    api: 1,
    summary: "JSON, JSON Lines and CSV",
    match: {
      extensions: [".json", ".geojson", ".har", ".jsonl", ".ndjson", ".csv", ".tsv"],
      mediaTypes: ["application/json", "application/x-ndjson", "text/csv", "text/tab-separated-values"],
    },
    parts: { pattern: /^shape$/, forms: "shape", required: true },
    bounds: { inputBytes: Infinity, outputBytes: 2 << 20, timeoutMs: 30_000, sampleBytes: 32 << 20, keys: 100 },
    options,
    project: (_input, context) => context.isolate(new URL("./project.ts", import.meta.url)),
  };
}
