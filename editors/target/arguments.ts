import { Type } from "@sinclair/typebox";

export interface Op {
  readonly type: "replace" | "delete" | "insert_before" | "insert_after";
  readonly target: string;
  readonly replacement?: string;
  readonly lines?: readonly string[];
  readonly line?: number;
  readonly range?: { readonly startLine: number; readonly endLine: number };
  readonly matchMode?: "auto" | "trim";
}

export interface Args {
  readonly path: string;
  readonly ops: readonly Op[];
}

export const parameters = Type.Object({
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

const NEW_TEXT = /^(new.*|replace|(append|insert)(lines)?|content|text|code|value)$/;

export const synonyms = {
  path: /^file(path|name)?$/,
  ops: /^(edits|files|changes|operations|splices|replacements)$/,
  type: /^(op|operation|action|kind)$/,
  target: /^(old.*|search|find|anchor|expected.*|guard)$/,
  replacement: NEW_TEXT,
  lines: NEW_TEXT,
  line: /^(start(line)?|from|first|linenumber|at|offset)$/,
  range: /^(end(line)?|deletecount|to|last|count|length|limit|delete|remove)$/,
  startLine: /^(start|line|from|first)$/,
  endLine: /^(end|to|last)$/,
  matchMode: /^(match|mode)$/,
};
