import { lazy, type Options, type Projector } from "../../core/api.ts";
import type { NotebookBounds } from "./render.ts";

const load = lazy(() => import("./locate.ts"));

/** Shows a Jupyter notebook's cells with their outputs shortened, or one output whole. Its cells are places to edit. */
export function notebook(options?: Options<NotebookBounds>): Projector<NotebookBounds> {
  return {
    name: "notebook",
    api: 1,
    summary: "notebooks (cell=2-4)",
    match: { extensions: [".ipynb"], mediaTypes: ["application/x-ipynb+json"] },
    parts: {
      pattern: /^(outline|cells?=[\w-]+|output=\d+\.\d+(:.+)?)$/,
      forms: "cell=2-4, output=CELL.N, outline, source",
    },
    editable: true,
    bounds: {
      inputBytes: 128 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      cellOutputLines: 30,
      cellOutputCharacters: 3_000,
    },
    options,
    project: (_input, context) => context.isolate(new URL("./project.ts", import.meta.url)),
    scan: (_input, context) => context.isolate(new URL("./scan.ts", import.meta.url)),
    locate: async (place, file) => (await load()).locate(place, file),
  };
}
