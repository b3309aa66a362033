import { Type } from "@sinclair/typebox";
import { type EditBounds, type Editor, lazy, type Options } from "../../core/api.ts";

export interface Op {
  readonly type: "replace" | "delete" | "insert_before" | "insert_after";
  readonly target: string;
  readonly replacement?: string;
  readonly lines?: readonly string[];
  readonly line?: number;
  readonly range?: { readonly startLine: number; readonly endLine: number };
  readonly matchMode?: "auto" | "trim";
}

interface Args {
  readonly path: string;
  readonly ops: readonly Op[];
}

const parameters = Type.Object({
  path: Type.String(),
  ops: Type.Array(
    Type.Object({
      type: Type.String({ enum: ["replace", "delete", "insert_before", "insert_after"] }),
      target: Type.String(),
      replacement: Type.Optional(Type.String()),
      lines: Type.Optional(Type.Array(Type.String())),
      line: Type.Optional(Type.Integer()),
      range: Type.Optional(Type.Object({ startLine: Type.Integer(), endLine: Type.Integer() })),
      matchMode: Type.Optional(Type.String({ enum: ["auto", "trim"] })),
    }),
  ),
});

const loadPlanner = lazy(() => import("./plan.ts"));

/** Finds text, then replaces it, deletes it or adds lines around it. */
export function target(options?: Options<EditBounds>): Editor<Args> {
  return {
    name: "target",
    api: 1,
    summary: "edits at a piece of text",
    bounds: { fileBytes: 64 << 20, files: 1, changes: 1_000, argumentBytes: 4 << 20, plannedBytes: 16 << 20 },
    options,
    tool: {
      name: "target_edit",
      description:
        "Edit at exact target text, no read needed. target must be unique, unless line picks one occurrence or range picks all in it. Inserts need line and lines. Each op sees the last one's result.",
      parameters,
    },
    prepare: (raw, conform) =>
      conform(parameters, raw, ({ type }) => {
        if (type === "replace") return ["lines"];
        return type === "delete" ? ["lines", "replacement"] : ["replacement"];
      }),
    paths: (args) => [args.path],
    plan: async (args, [file], context) => [await (await loadPlanner()).planOps(args.ops, file!, context)],
  };
}
