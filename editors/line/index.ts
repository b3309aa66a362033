import { type EditBounds, type Editor, lazy, type Options } from "../../core/api.ts";
import { type Args, parameters, synonyms } from "./arguments.ts";

const loadPlanner = lazy(() => import("./plan.ts"));

/** Replaces lines by number, guarded by their text. */
export function line(options?: Options<EditBounds> & { readonly declare?: boolean }): Editor<Args> {
  return {
    name: "line",
    api: 1,
    summary: "line edits, guarded by the lines' text",
    bounds: { fileBytes: 64 << 20, files: 1, changes: 1_000, argumentBytes: 4 << 20, plannedBytes: 16 << 20 },
    options,
    optionSchemas: { declare: { type: "boolean" } },
    needsEveryNumber: true,
    declared: options?.declare ?? false,
    tool: {
      name: "quick_edit",
      description:
        'Replace lines start..end with lines ([] deletes), no read needed (rg -n is enough). expectedStartLine, the whole current line, is required unless start is "eof" (append). Numbers are from before the call.',
      parameters,
    },
    synonyms,
    prepare: (raw, normalize) =>
      normalize(parameters, raw, (edit) => {
        const { start, end } = edit;
        if (start === "eof") return ["expectedStartLine", "expectedEndLine"];
        // Otherwise "" says that the last line is blank.
        const fillsAll = edit.expectedStartLineMatch != null && edit.preserveIndent != null;
        return !end || end === start || fillsAll ? ["expectedEndLine"] : [];
      }),
    paths: (args) => [args.path],
    plan: async (args, [file], context) => [await (await loadPlanner()).planLines(args.edits, file!, context)],
  };
}
