// The declared shape of `edit`: Pi's own, and places.
import { Type } from "@sinclair/typebox";
import type { Rename } from "../../../core/api.ts";
import { linesOf, splitPath } from "./places.ts";

export interface Edit {
  readonly oldText?: string;
  readonly newText?: string;
  readonly at?: string;
  readonly before?: string;
  readonly after?: string;
  readonly all?: boolean;
  readonly move?: string;
  readonly copy?: string;
  readonly indent?: number;
  readonly paths?: readonly string[];
  /** With `all`: inside longer words too. */
  readonly anywhere?: boolean;
  /** For a new piece: which of its format's kinds it is. */
  readonly kind?: string;
  /** Those of `paths` that a glob gave. The edit skips any in which it finds nothing. */
  readonly globbed?: readonly string[];
  /**
   * The edit came as a splice, under this name. Its tag is final, so its numbers are never in doubt. In return it is
   * refused if it touches an insertion, changes nothing, covers an unseen blank line or inserts in a gap since filled.
   */
  readonly splice?: { readonly name: string; readonly tag: string };
  /** For a splice with no place: whether the file is to end in a newline. */
  readonly finalNewline?: boolean;
}

export interface Call {
  readonly path: string;
  readonly tag?: string;
  readonly edits: readonly Edit[];
}

const Text = Type.Optional(Type.String());

export const parameters = Type.Object({
  path: Type.String(),
  tag: Text,
  edits: Type.Array(
    Type.Object({
      oldText: Text,
      newText: Text,
      at: Text,
      before: Text,
      after: Text,
      all: Type.Optional(Type.Boolean()),
      move: Text,
      copy: Text,
      indent: Type.Optional(Type.Integer()),
      paths: Type.Optional(Type.Array(Type.String())),
    }),
  ),
});

export const EDIT_KEYS = ["oldText", "newText", "at", "before", "after", "all", "move", "copy", "indent", "paths"];

const POSITIONS = ["at", "before", "after"] as const;
const PLACES = [...POSITIONS, "move", "copy"] as const;
const MAX_LEVELS = 100;

export function isFiller(value: unknown): boolean {
  return Array.isArray(value) ? value.every((item) => item === "" || item === null) : !value;
}

/** Some models fill every field. An empty value is dropped wherever the edit is whole without it. */
export function withoutFiller(raw: Record<string, unknown>): Record<string, unknown> {
  // An unknown key keeps its value, which the refusal may need.
  const edit = Object.fromEntries(
    Object.entries(raw).filter(([key, value]) => !EDIT_KEYS.includes(key) || !isFiller(value)),
  );
  for (const key of PLACES) {
    // A line that is quoted with its indentation shows that the new text has its own too.
    if (typeof edit[key] === "number" || typeof edit[key] === "string")
      edit[key] = key === "at" ? String(edit[key]).trimEnd() : String(edit[key]).trim();
    if (edit[key] === "") delete edit[key];
  }
  const zeros = POSITIONS.filter((key) => raw[key] === 0);
  if (zeros.length === 1 && !edit.oldText && !POSITIONS.some((key) => key in edit)) edit[zeros[0]!] = "0";
  if (raw.newText === "" && !edit.move && !edit.copy && !Number(edit.indent)) edit.newText = "";
  return edit;
}

/** What keeps an edit from having exactly one meaning. */
export function faultOf(edit: Edit): string | undefined {
  const { oldText, newText, at, all, move, copy, indent = 0 } = edit;
  const positions = POSITIONS.filter((key) => edit[key] !== undefined);
  const texts = (["newText", "move", "copy"] as const).filter((key) => edit[key] !== undefined);
  const carries = move !== undefined || copy !== undefined;
  if (positions.length > 1) return `has ${positions.join(" and ")}. Send one of them.`;
  if (texts.length > 1) return `has ${texts.join(" and ")}. Send one of them.`;
  if (oldText !== undefined && positions.length > 0 && !at)
    return `has oldText and ${positions[0]}. To replace, send at in place of ${positions[0]}; to insert, drop oldText.`;
  if (oldText === undefined && positions.length === 0) {
    if (carries) return `has nowhere to put its ${texts[0]}. Add before or after, with a place.`;
    return 'has no place, and its oldText is empty. Send oldText, at, before or after ("end" appends or creates).';
  }
  if (all && (oldText === undefined || carries)) return "has all, which takes oldText and newText.";
  if (indent !== 0 && !carries && (!at || oldText !== undefined || newText !== undefined))
    return "has indent, which takes at alone, or move or copy. Send new text indented as it should be.";
  if (Math.abs(indent) > MAX_LEVELS) return `has an indent of over ${MAX_LEVELS}. It counts levels, not columns.`;
  if (texts.length === 0 && indent === 0) return 'has no newText. Send a string ("" deletes), or move or copy.';
  if (move !== undefined && (edit.paths?.length ?? 0) > 1)
    return "moves to several paths. Send copy, and delete the original.";
  return undefined;
}

export function targetsOf({ path }: Call, { paths }: Edit): readonly string[] {
  return paths ?? [path];
}

export function pathsOf(call: Call): string[] {
  const paths = call.edits.flatMap((edit) =>
    targetsOf(call, edit).flatMap((target) => [target, splitPath(edit.move ?? edit.copy ?? "", target).path ?? []]),
  );
  return [...new Set(paths.flat())];
}

export function createdBy(call: Call): string[] {
  return call.edits.flatMap((edit) => (edit.after === "end" && !edit.splice ? targetsOf(call, edit) : []));
}

/** A move of a bare word to the end of a file. It is a rename if the word is a file's name, and that file is missing. */
export function renameOf(call: Call, edit: Edit): Rename | undefined {
  const { after, move: from, indent } = edit;
  const [to] = targetsOf(call, edit);
  if (after !== "end" || !from || !to || indent || linesOf(from) || splitPath(from, "").path) return undefined;
  // It may then be a declaration of the file in `path`, and a script of the same name must not be renamed instead.
  const mayBeName = call.path && call.path !== to && call.path !== from && !/[\\/.]/.test(from);
  return mayBeName ? undefined : { from, to, optional: true };
}
