import { type Guard, lazy, type Options, type Projector, type ReadBounds } from "../../core/api.ts";
import { EXTENSIONS } from "./languages.ts";

export interface OutlineBounds extends ReadBounds {
  /** A larger file is parsed in a child process, since the parser never gives memory back. */
  readonly inProcessBytes: number;
  /** The outline of a longer file leaves out its shortest declarations to stay within `percent` of its tokens. */
  readonly wholeLines: number;
  readonly percent: number;
  /** Declarations that nest deeper are ignored. */
  readonly depth: number;
  /** How many selectors a missing or ambiguous name is answered with. */
  readonly candidates: number;
}

const loadOutline = lazy(() => import("./outline.ts"));

/** Lists a file's declarations, or gives the lines of one. */
export function outline(options?: Options<OutlineBounds>): Projector<OutlineBounds> {
  return {
    name: "outline",
    api: 1,
    summary: "code and Markdown",
    match: { extensions: EXTENSIONS },
    parts: {
      // A trailing `:20-40` is a line selection, not the end of a name.
      pattern: /^(outline(=all)?|symbol=(?!.*:\d[\d,+-]*$).+)$/,
      forms: "outline, symbol=Class.method",
      required: true,
    },
    bounds: {
      inputBytes: 16 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      inProcessBytes: 256 << 10,
      wholeLines: 300,
      percent: 15,
      depth: 16,
      candidates: 12,
    },
    options,
    project: async (input, { isolate, signal }) =>
      input.size > input.bounds.inProcessBytes
        ? isolate(new URL("./outline.ts", import.meta.url))
        : (await loadOutline()).default(input, signal),
  };
}

export const syntax = (): Guard => ({
  name: "syntax",
  api: 1,
  summary: "syntax",
  bounds: { timeoutMs: 1000 },
  check: () => undefined,
});
