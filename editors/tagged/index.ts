import { type Editor, lazy, type Options } from "../../core/api.ts";
import { type Args, parameters, prepare, synonyms, type TaggedBounds } from "./arguments.ts";

const loadEditor = lazy(() => import("./editor.ts"));

/** Splices lines that the model has seen, in the version that a tag names. */
export function tagged(options?: Options<TaggedBounds>): Editor<Args, TaggedBounds> {
  return {
    name: "tagged",
    api: 1,
    summary: "splices of lines seen under a tag",
    bounds: {
      fileBytes: 64 << 20,
      files: 16,
      changes: 1_000,
      argumentBytes: 4 << 20,
      plannedBytes: 16 << 20,
      snapshotBytes: 64 << 20,
    },
    options,
    checks: {
      "tagged-file": ({ untagged }) =>
        untagged && `it is ${untagged}, so it has no tag. Use quick_edit or target_edit.`,
    },
    tool: {
      name: "edit",
      description:
        "Splice lines you have read; tag is from [path#TAG]. Removes deleteCount lines at startLine (0 inserts before it) and puts newLines there, one line an item, no N: prefix. All numbers are the tag's: edits never shift each other. Batch edits in one call. No need to reread.",
      parameters,
    },
    prepare,
    synonyms,
    draftPaths: ({ path, files }) => [path, ...[files].flat().map((file) => Object(file).path)],
    paths: (args) => (args.files.length ? args.files.map((file) => file.path) : [args.path ?? ""]),
    plan: async (args, files, context) => (await loadEditor()).plan(args, files, context),
    labelPattern: /#[\dA-F]{16}/i,
    label: async (header, shown, { journal, bounds }) =>
      (await loadEditor()).label(header, shown, journal, bounds as TaggedBounds),
  };
}
