import { type Editor, lazy, type Options } from "../../core/api.ts";
import type { TaggedBounds } from "./bounds.ts";
import { type Call, createdBy, parameters, pathsOf, renameOf } from "./input/edits.ts";
import { TAG_SUFFIX } from "./input/places.ts";
import { prepare, synonyms } from "./input/prepare.ts";

const DESCRIPTION = `All edits land or none, placed in the files as they were before the call. A place is lines "12-20" as read or grep -n showed them or, with no read, a declaration's name (its comments go with it), a line's text, or a run of those, "FIRST ... LAST". newText ("" deletes) replaces oldText (exact, unique; all: every whole-word match), the place at, or oldText within at; before or after a place inserts whole lines (after "end" appends, or creates). Never retype code: move or copy (a place, or "path:place") stands for newText; a bare path moved to a new file is renamed; indent shifts at by N levels. paths (globs too) replaces path for one edit. Results omit what you typed. After an edit, line numbers need the tag (first 6 digits) of the [path#TAG] they came from; old tags stay good.`;

const loadLabel = lazy(() => import("./seen/label.ts"));
const loadRecall = lazy(() => import("./seen/recall.ts"));
const loadGlobs = lazy(() => import("./plan/globs.ts"));
const loadRehearsal = lazy(() => import("./plan/rehearse.ts"));
const loadPlanner = lazy(() => import("./plan/plan.ts"));

const mayHaveGlobs = (call: Call): boolean => pathsOf(call).some((path) => /^!|[*?[{]/.test(path));

/** The tool `edit`. It also hands out tags, and keeps the record of what the model has seen. */
export function tagged(options?: Options<TaggedBounds>): Editor<Call, TaggedBounds> {
  let rehearsal: Promise<void> | undefined;
  return {
    name: "tagged",
    api: 1,
    summary: "edits by text, lines or name",
    bounds: {
      fileBytes: 64 << 20,
      files: 200,
      changes: 1_000,
      argumentBytes: 4 << 20,
      plannedBytes: 16 << 20,
      snapshotBytes: 64 << 20,
    },
    options,
    tool: { name: "edit", description: DESCRIPTION, parameters },
    prepare,
    synonyms,
    draftPaths: ({ path, file_path, filePath, files, edits }) =>
      [
        path,
        file_path,
        filePath,
        [files].flat().map((file) => Object(file).path),
        [edits].flat().map((edit) => Object(edit).paths),
      ].flat(2),
    expand: async (call, glob) => (mayHaveGlobs(call) ? (await loadGlobs()).expand(call, glob) : call),
    paths: pathsOf,
    creates: createdBy,
    renames: (call) => call.edits.flatMap((edit) => renameOf(call, edit) ?? []),
    plan: async (call, files, context) => (await loadPlanner()).planCall(call, files, context),
    warm(file, context) {
      rehearsal ??= loadRehearsal().then(({ rehearse }) => rehearse(file, context));
      return rehearsal;
    },
    recall: async ({ journal }) => (await loadRecall()).recall(journal),
    labelPattern: TAG_SUFFIX,
    label: async (header, shown, { journal, bounds }) =>
      (await loadLabel()).label(header, shown, journal, bounds as TaggedBounds),
  };
}
