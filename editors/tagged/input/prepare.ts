import { Type } from "@sinclair/typebox";
import type { Conform } from "../../../core/api.ts";
import { type Call, EDIT_KEYS, type Edit, faultOf, isFiller, parameters, withoutFiller } from "./edits.ts";
import { parseScript } from "./script.ts";
import { respelt } from "./spellings.ts";
import { callOfSplices, type FileEdits, filesParameters } from "./splices.ts";

type Raw = Record<string, unknown>;

const NEW_TEXT = /^(new.*|lines|replace(ment)?|(append|insert)(lines)?|content|text|code|value)$/;

export const synonyms = {
  path: /^file(path|name)?$/,
  paths: /^(path|files?)$/,
  tag: /^(hash|digest)$/,
  edits: /^(ops|changes|operations|splices|replacements)$/,
  oldText: /^(target|old.*|search|find|anchor|expected.*)$/,
  newText: NEW_TEXT,
  at: /^((start|end)(line)?|line(number)?|range|from|to|symbol|name|place|cell)$/,
  all: /^(replaceall|global|every)$/,
  indent: /^(dedent|outdent|shift)$/,
  startLine: /^(start|line|from|first|linenumber|at|offset)$/,
  deleteCount: /^(end(line)?|range|to|last|count|length|limit|delete|remove)$/,
  newLines: NEW_TEXT,
  appendLines: NEW_TEXT,
};

/** Keys of an edit that the model is not told of. */
const UNDECLARED = ["anywhere", "kind"];

const scriptParameters = Type.Object({ script: Type.String() });

/** Rewrites every shape of call into the declared one. */
export function prepare(raw: unknown, normalize: Conform): Call {
  const args = Object.fromEntries(
    Object.entries(respelt(Object(raw))).filter(
      ([key, value]) => !isFiller(value) || !["files", "edits", "script", "tag"].includes(key),
    ),
  );
  const readFiles = (value: unknown): Call => {
    if (/"old_?(text|str\w*)":"[^"]/i.test(JSON.stringify(value)))
      throw new Error("To replace text, send { path, edits: [{ oldText, newText }] }, with no files or tag.");
    const { files } = normalize<{ files: FileEdits[] }>(filesParameters, value, ({ edits }) =>
      isFiller(edits) ? [] : ["appendLines"],
    );
    return callOfSplices(files);
  };

  if (args.files) {
    const { path, ...rest } = args;
    const read = readFiles(rest);
    if (path && !read.edits.some(({ paths }) => paths![0] === path)) throw new Error("Send path only inside files.");
    return read;
  }
  if (args.script)
    return readFiles({ files: parseScript(normalize<{ script: string }>(scriptParameters, args).script) });
  const items = itemsOf(args.edits)?.map(respelt);
  const splices =
    items?.some((item) => "deleteCount" in item || "newLines" in item) || args.appendLines || args.finalNewline;
  if (!splices) return readCall(args, items, normalize);
  if (args.tag) return readFiles({ files: [args] });
  throw new Error("tag is missing. Send it too, from the [path#TAG] of a read of the file.");
}

function readCall(args: Raw, listed: readonly Raw[] | undefined, normalize: Conform): Call {
  const entries = Object.entries(args);
  const isOfEdit = (key: string): boolean => EDIT_KEYS.includes(key) || UNDECLARED.includes(key);
  const own = entries.filter(([key]) => isOfEdit(key));
  const rest = Object.fromEntries(entries.filter(([key, value]) => !isOfEdit(key) || (args.edits && !isFiller(value))));
  // One edit may come flat, beside its path.
  const items = args.edits || own.length === 0 ? listed : [Object.fromEntries(own)];
  const edits = items?.map(({ anywhere, kind, ...edit }) => withoutFiller(withOwnPath(edit)));
  const path = args.path || (edits?.every((edit) => edit.paths) ? "" : args.path);
  const declared = normalize<Call>(parameters, { ...rest, path, edits: edits ?? args.edits });
  const call = {
    ...declared,
    edits: declared.edits.map((edit, index) => ({ ...edit, ...undeclaredIn(items?.[index]) })),
  };
  if (call.edits.length === 0) throw new Error("edits is empty. Send at least one.");
  for (const [index, edit] of call.edits.entries()) {
    const fault = faultOf(edit);
    if (fault) throw new Error(`edits[${index}] ${fault}`);
  }
  return call;
}

/** Some tools give each edit its file. */
function withOwnPath(edit: Raw): Raw {
  const { path, ...rest } = edit;
  return path && typeof path === "string" && isFiller(edit.paths) ? { ...rest, paths: [path] } : edit;
}

function undeclaredIn({ anywhere, kind }: Raw = {}): Edit {
  return {
    ...(/^true$/i.test(String(anywhere)) && { all: true, anywhere: true }),
    ...(Boolean(kind) && { kind: String(kind) }),
  };
}

/** The objects in a list, which may have come as JSON text or as one object. Undefined if it is no such list. */
function itemsOf(list: unknown): Raw[] | undefined {
  const parsed = (value: unknown): unknown => (typeof value === "string" ? JSON.parse(value) : value);
  try {
    const items = [parsed(list)].flat().map(parsed);
    return items.every((item) => item && typeof item === "object" && !Array.isArray(item))
      ? (items as Raw[])
      : undefined;
  } catch {
    return undefined;
  }
}
