import { lazy, type Options, type Projection, type Projector } from "../../../core/api.ts";
import { EXTENSIONS, languageOf } from "../parse/languages.ts";
import { lineOfPosition, linesAround } from "./position.ts";
import type { OutlineBounds } from "./types.ts";

const PROJECT = new URL("./project.ts", import.meta.url);

const loadLocate = lazy(() => import("./locate.ts"));
const loadConventions = lazy(() => import("../conventions/conventions.ts"));

/** Lists a file's declarations, or gives the lines of one. */
export function outline(options?: Options<OutlineBounds>): Projector<OutlineBounds> {
  return {
    name: "outline",
    api: 1,
    summary: "code, data and Markdown",
    match: { extensions: EXTENSIONS },
    parts: {
      // A trailing `:20-40` is a line selection, not the end of a name.
      pattern: /^(outline(=all)?|\d+:\d+:?|symbol=(?!.*:\d[\d,+-]*$).+)$/,
      forms: "outline, symbol=Class.method",
      required: true,
      // A bare name, and the parts above in a file whose name says nothing.
      fallback: /^(\d+:\d+:?|(?!.*:\d[\d,+-]*$).+)$/,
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
    async project(input, { isolate, compute }) {
      const { name, part = "", bounds, size, head } = input;
      const line = lineOfPosition(part);
      if (line && !languageOf(name, new TextDecoder().decode(head))) return { lines: [linesAround([], line, bounds)] };
      return size > bounds.threadBytes
        ? isolate(PROJECT)
        : compute<Projection>(PROJECT, { name, part, bounds, text: await input.text() });
    },
    locate: async (place, file, context) =>
      place === "end" ? undefined : (await loadLocate()).locate(place, file, context),
    outline: async (file, context) => (await loadLocate()).outlineOf(file, context),
    conventions: async (file, lines, { compute }) => (await loadConventions()).conventionsOf(file, lines, compute),
  };
}
