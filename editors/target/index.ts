import { type EditBounds, type Editor, lazy, type Options } from "../../core/api.ts";
import { type Args, parameters, synonyms } from "./arguments.ts";

const loadPlanner = lazy(() => import("./plan.ts"));

/** Finds text, then replaces it, deletes it or adds lines around it. */
export function target(options?: Options<EditBounds> & { readonly declare?: boolean }): Editor<Args> {
  return {
    name: "target",
    api: 1,
    summary: "edits at a piece of text",
    bounds: { fileBytes: 64 << 20, files: 1, changes: 1_000, argumentBytes: 4 << 20, plannedBytes: 16 << 20 },
    options,
    optionSchemas: { declare: { type: "boolean" } },
    needsEveryNumber: true,
    declared: options?.declare ?? false,
    tool: {
      name: "target_edit",
      description:
        "Edit at exact target text, no read needed. target must be unique, unless line picks one occurrence or range picks all in it. Inserts need line and lines. Each op sees the last one's result.",
      parameters,
    },
    synonyms,
    prepare: (raw, normalize) =>
      normalize(parameters, raw, ({ type }) => {
        if (type === "replace") return ["lines"];
        return type === "delete" ? ["lines", "replacement"] : ["replacement"];
      }),
    paths: (args) => [args.path],
    plan: async (args, [file], context) => [await (await loadPlanner()).planOps(args.ops, file!, context)],
  };
}
