import { Type } from "@sinclair/typebox";
import type { Conform, EditBounds } from "../../core/api.ts";
import { parseScript } from "./script.ts";

export interface TaggedBounds extends EditBounds {
  /** Memory for earlier versions of files, which lets an edit follow its lines through an outside change. */
  readonly snapshotBytes: number;
}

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

export interface TextEdit {
  readonly oldText: string;
  readonly newText: string;
}

/** Either `files`, or the `path` and `edits` of Pi's own tool with no files. */
export interface Args {
  readonly files: readonly FileEdits[];
  readonly path?: string;
  readonly edits?: readonly TextEdit[];
}

export const parameters = Type.Object({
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

const NEW_TEXT = /^(new.*|lines|replace(ment)?|(append|insert)(lines)?|content|text|code|value)$/;

export const synonyms = {
  path: /^file(path|name)?$/,
  tag: /^(hash|digest)$/,
  edits: /^(ops|changes|operations|splices|replacements)$/,
  startLine: /^(start|line|from|first|linenumber|at|offset)$/,
  deleteCount: /^(end(line)?|range|to|last|count|length|limit|delete|remove)$/,
  oldText: /^(target|old.*|search|find|anchor|expected.*)$/,
  newText: NEW_TEXT,
  newLines: NEW_TEXT,
  appendLines: NEW_TEXT,
};

const textParameters = Type.Object({
  path: Type.String(),
  edits: Type.Array(Type.Object({ oldText: Type.String(), newText: Type.String() })),
});

const scriptParameters = Type.Object({ script: Type.String() });

const isFilled = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** Reads the advertised shape, and those that models send out of habit from other tools. */
export function prepare(raw: unknown, normalize: Conform): Args {
  const given = (raw ?? {}) as Record<string, unknown>;
  const args = Object.fromEntries(
    Object.entries(given).filter(([key, value]) => isFilled(value) || !["files", "edits", "script"].includes(key)),
  );
  const readFiles = (value: unknown): Args => {
    if (/"old_?(text|str\w*)":"[^"]/i.test(JSON.stringify(value)))
      throw new Error("To replace text, send { path, edits: [{ oldText, newText }] }, with no files or tag.");
    const read = normalize<Args>(parameters, value, ({ edits }) => (isFilled(edits) ? ["appendLines"] : []));
    if (read.files.length === 0) throw new Error("files is empty. Send at least one.");
    return read;
  };

  if (args.files) {
    const { path, ...rest } = args;
    const read = readFiles(rest);
    if (path && !read.files.some((file) => file.path === path)) throw new Error("Send path only inside files.");
    return read;
  }
  if (args.script)
    return readFiles({ files: parseScript(normalize<{ script: string }>(scriptParameters, args).script) });
  if (args.tag) return readFiles({ files: [args] });
  if ("oldText" in args && !args.edits) {
    const { oldText, newText, ...rest } = args;
    return prepare({ ...rest, edits: [{ oldText, newText }] }, normalize);
  }
  if (/old_?(text|str)/i.test(JSON.stringify(args))) return { ...normalize<Args>(textParameters, args), files: [] };
  if (args.path && JSON.stringify(args).includes("startLine"))
    throw new Error("tag is missing. Send it too, from the [path#TAG] of a read of the file.");
  throw new Error(
    "Send files: [{ path, tag, edits: [{ startLine, deleteCount, newLines }] }], with the tag from a read of the file.",
  );
}
