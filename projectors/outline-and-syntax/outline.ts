import { lazy, type Options, type Projector } from "../../core/api.ts";
import { EXTENSIONS } from "./languages.ts";
import type { OutlineBounds } from "./outline/types.ts";

const PROJECT = new URL("./outline/project.ts", import.meta.url);

const loadLocate = lazy(() => import("./outline/locate.ts"));
const loadThread = lazy(() => import("./thread.ts"));

/** Lists a file's declarations, or gives the lines of one. */
export function outline(options?: Options<OutlineBounds>): Projector<OutlineBounds> {
  return {
    name: "outline",
    api: 1,
    summary: "code and Markdown",
    match: { extensions: EXTENSIONS },
    parts: {
      // A trailing `:20-40` is a line selection, not the end of a name.
      pattern: /^(outline(=all)?|\d+:\d+:?|symbol=(?!.*:\d[\d,+-]*$).+)$/,
      forms: "outline, symbol=Class.method",
      required: true,
    },
    bounds: {
      inputBytes: 16 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      threadBytes: 256 << 10,
      wholeLines: 300,
      percent: 14,
      depth: 16,
      candidates: 12,
      around: 10,
    },
    options,
    async project(input, { isolate, signal }) {
      const { name, part, bounds, size } = input;
      if (size > bounds.threadBytes) return isolate(PROJECT);
      return (await loadThread()).compute(PROJECT, { name, part, bounds, text: await input.text() }, signal);
    },
    locate: async (place, file, context) =>
      place === "end" ? undefined : (await loadLocate()).locate(place, file, context),
  };
}
