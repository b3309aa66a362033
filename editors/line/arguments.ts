import { Type } from "@sinclair/typebox";

export interface LineEdit {
  readonly start: number | "eof";
  readonly end?: number;
  readonly expectedStartLine?: string;
  readonly expectedEndLine?: string;
  readonly expectedStartLineMatch?: "exact" | "trim";
  readonly preserveIndent?: boolean;
  readonly lines: readonly string[];
}

export interface Args {
  readonly path: string;
  readonly edits: readonly LineEdit[];
}

export const parameters = Type.Object({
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

export const synonyms = {
  path: /^file(path|name)?$/,
  edits: /^(ops|files|changes|operations|splices|replacements)$/,
  start: /^(startline|line|from|first|linenumber|at|offset)$/,
  end: /^(endline|deletecount|range|to|last|count|length|limit|delete|remove)$/,
  expectedStartLine: /^(target|old.*|search|find|anchor|expected(line)?|guard)$/,
  expectedEndLine: /^expectedend$/,
  expectedStartLineMatch: /^(matchmode|match|mode)$/,
  lines: /^(new.*|replace(ment)?|(append|insert)(lines)?|content|text|code|value)$/,
};
