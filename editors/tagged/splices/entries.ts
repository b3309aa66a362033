// The `files` shape of `edit`, which is taken but not declared.
import { Type } from "@sinclair/typebox";

export interface FileEdits {
  readonly path: string;
  readonly tag: string;
  readonly edits?: readonly {
    readonly startLine: number;
    readonly deleteCount: number;
    readonly newLines?: readonly string[];
  }[];
  readonly appendLines?: readonly string[];
  readonly finalNewline?: "preserve" | "present" | "absent";
}

export const filesParameters = Type.Object({
  files: Type.Array(
    Type.Object({
      path: Type.String(),
      tag: Type.String(),
      edits: Type.Optional(
        Type.Array(
          Type.Object({
            startLine: Type.Integer(),
            deleteCount: Type.Integer(),
            newLines: Type.Optional(Type.Array(Type.String())),
          }),
        ),
      ),
      appendLines: Type.Optional(Type.Array(Type.String())),
      finalNewline: Type.Optional(Type.String({ enum: ["preserve", "present", "absent"] })),
    }),
  ),
});
