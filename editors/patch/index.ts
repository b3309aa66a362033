import { Type } from "@sinclair/typebox";
import { type EditBounds, type Editor, lazy, type Options } from "../../core/api.ts";
import { namedPaths, type Section, sectionsOf } from "./sections.ts";

const DESCRIPTION = `Add, change, rename and delete files. All of it lands or none. input:
*** Begin Patch
*** Add File: PATH
+each line
*** Update File: PATH
*** Move to: PATH (optional)
@@ line that opens the enclosing block (optional)
 context
-old
+new
*** Delete File: PATH
*** End Patch
Give each hunk enough context to fit one place, and send hunks in file order.`;

const parameters = Type.Object({ input: Type.String() });

const loadPlanner = lazy(() => import("./plan.ts"));

/** The tool `apply_patch`, in the format that OpenAI's models are trained on. */
export function patch(options?: Options<EditBounds>): Editor<{ readonly input: string }> {
  return {
    name: "patch",
    api: 1,
    summary: "patches in OpenAI's format",
    bounds: { fileBytes: 64 << 20, files: 200, changes: 1_000, argumentBytes: 4 << 20, plannedBytes: 16 << 20 },
    options,
    tool: { name: "apply_patch", description: DESCRIPTION, parameters },
    prepare(raw, normalize) {
      // Other agents have these names for it.
      const { patch, patchText, ...rest } = Object(raw);
      const args = normalize<{ input: string }>(parameters, { input: patch ?? patchText, ...rest });
      sectionsOf(args.input);
      return args;
    },
    draftPaths: ({ input }) => namedPaths(String(input)),
    paths: ({ input }) =>
      sectionsOf(input).flatMap(({ action, path, to }) => (action === "Delete" ? [] : (to ?? path))),
    creates: ({ input }) => pathsWith("Add", sectionsOf(input)),
    renames: ({ input }) => sectionsOf(input).flatMap(({ path: from, to }) => (to ? { from, to } : [])),
    removes: ({ input }) => pathsWith("Delete", sectionsOf(input)),
    plan: async ({ input }, files, { bounds }) => (await loadPlanner()).planPatch(sectionsOf(input), files, bounds),
  };
}

function pathsWith(action: Section["action"], sections: readonly Section[]): string[] {
  return sections.flatMap((section) => (section.action === action ? section.path : []));
}
