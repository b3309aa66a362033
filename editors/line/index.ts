import { Type } from "@sinclair/typebox";
import { type EditBounds, type Editor, lazy, type Options } from "../../core/api.ts";

export interface LineEdit {
  readonly start: number | "eof";
  readonly end?: number;
  readonly expectedStartLine?: string;
  readonly expectedEndLine?: string;
  readonly expectedStartLineMatch?: "exact" | "trim";
  readonly preserveIndent?: boolean;
  readonly lines: readonly string[];
}

interface Args {
  readonly path: string;
  readonly edits: readonly LineEdit[];
}

const parameters = Type.Object({
  path: Type.String(),
  edits: Type.Array(
    Type.Object({
      start: Type.Union([Type.Integer(), Type.String({ enum: ["eof"] })]),
      end: Type.Optional(Type.Integer()),
      expectedStartLine: Type.Optional(Type.String()),
      expectedEndLine: Type.Optional(Type.String()),
      expectedStartLineMatch: Type.Optional(Type.String({ enum: ["exact", "trim"] })),
      preserveIndent: Type.Optional(Type.Boolean()),
      lines: Type.Array(Type.String()),
    }),
  ),
});

const loadPlanner = lazy(() => import("./plan.ts"));

/** Replaces lines by number, guarded by their text. */
export function line(options?: Options<EditBounds>): Editor<Args> {
  return {
    name: "line",
    api: 1,
    summary: "line edits, guarded by the lines' text",
    bounds: { fileBytes: 64 << 20, files: 1, changes: 1_000, argumentBytes: 4 << 20, plannedBytes: 16 << 20 },
    options,
    tool: {
      name: "quick_edit",
      description:
        'Replace lines start..end with lines ([] deletes), no read needed (rg -n is enough). expectedStartLine, the whole current line, is required unless start is "eof" (append). Numbers are from before the call.',
      parameters,
    },
    prepare: (raw, conform) =>
      conform(parameters, raw, ({ start, end }) => {
        if (start === "eof") return ["expectedStartLine", "expectedEndLine"];
        return end ? [] : ["expectedEndLine"];
      }),
    paths: (args) => [args.path],
    plan: async (args, [file], { bounds }) => [(await loadPlanner()).planLines(args.edits, file!, bounds)],
  };
}
