import type { Change, Document } from "../text/document.ts";
import type { Range } from "../text/ranges.ts";

import type { HookContext } from "./compute.ts";
import type { Declaration } from "./declaration.ts";
import type { Conventions, Located, Outline } from "./places.ts";
import type { Journal, TextFile } from "./shown.ts";

export interface EditBounds {
  readonly fileBytes: number;
  readonly files: number;
  readonly changes: number;
  readonly argumentBytes: number;
  /** The text that one call writes, and the text that it removes. */
  readonly plannedBytes: number;
}

/**
 * Reads arguments as models send them into the shape of a JSON Schema, or throws what to send instead.
 * `unused` names the keys of an object that its operation ignores; there, an empty value is as good as none.
 */
export type Conform = <Args>(
  schema: object,
  value: unknown,
  unused?: (object: Record<string, unknown>) => string[],
) => Args;

export interface EditContext<Bounds = EditBounds> {
  readonly bounds: Bounds;
  readonly journal: Journal;
  readonly signal: AbortSignal;
  /** Whether the model was told of this tool. A message should point to no other. */
  offers(tool: string): boolean;
  /** Asks the projectors for a place that is not line numbers. Undefined if none knows it. */
  locate(place: string, file: TextFile): Promise<Located | undefined>;
  /** Asks the projectors for a file's named parts. Undefined if none knows its format. */
  outline(file: TextFile): Promise<Outline | undefined>;
  /** Asks them what white space means in a file, and where its strings are if any `lines` are to be shifted. */
  conventions(file: TextFile, lines: readonly Range[]): Promise<Conventions | undefined>;
  /** The `read` call that shows these lines of a file, or undefined if one of them is too long ever to be shown whole. */
  readCall(file: TextFile, lines: readonly Range[]): string | undefined;
}

/** The matches of an edit that takes every one. */
export interface Sweep {
  readonly text: string;
  readonly matches: number;
  /** Those left alone, as parts of longer words. */
  readonly skipped: number;
  /** How often each word or path held a match. */
  readonly holders: readonly (readonly [word: string, count: number])[];
}

/** What the model sent of a change, which the result then leaves out. Ranges are merged. */
export interface Typed {
  /** New lines that are just as it typed them. */
  readonly lines: readonly Range[];
  /** Old lines in which it quoted exactly what changes. A hunk among them gets its numbers alone. */
  readonly quoted: readonly Range[];
  readonly sweeps?: readonly Sweep[];
  /** Other files get the same edits. If they are many, the result only lists them. */
  readonly isShared?: boolean;
}

export interface Plan {
  readonly file: TextFile;
  /** Made from `file.document`. */
  readonly change: Change;
  readonly notes?: readonly string[];
  /** The new lines that the model knows without being shown them. All of them, unless given. */
  readonly authored?: readonly Range[];
  /** Changes of the file's pieces, which the result shows in place of its lines. */
  readonly inner?: readonly { readonly name: string; readonly change: Change; readonly typed?: Typed }[];
  /** Without it, the result shows the edges of all old and new lines. */
  readonly typed?: Typed;
  /** How many old lines it moves or deletes without the model's having typed them. `/splice` adds these up. */
  readonly unquoted?: number;
  /** Asked if the change breaks the syntax or repeats a line. It gives a refusal if the model may have miscounted. */
  ifSuspect?(sign: string): Error | undefined;
  /** The lines of the result whose indentation the editor chose. */
  readonly reindented?: readonly Range[];
  /** Whatever this editor's own `label` needs to know of the write. It arrives as `Shown.facts`. */
  readonly facts?: unknown;
}

export interface Rename {
  readonly from: string;
  readonly to: string;
  /** The arguments can mean something else. So if `from` is missing or `to` exists, leave it out and do not refuse. */
  readonly optional?: boolean;
}

/** The text files that a glob matches and `keep` wants, without what git ignores. Undefined for a plain path. */
export type Glob = (pattern: string, keep: (document: Document) => boolean) => Promise<string[] | undefined>;

export interface Editor<Args = unknown, Bounds extends EditBounds = EditBounds> extends Declaration<Bounds, TextFile> {
  readonly tool: { readonly name: string; readonly description: string; readonly parameters: object };
  /** With `false`, the tool can be called, but the model is told of it only if the user asks or it has no other. */
  readonly declared?: boolean;
  /** A model that is told of this tool gets a number on every line of a read. */
  readonly needsEveryNumber?: boolean;
  /** Replaces the default, `normalize(tool.parameters, raw)`. The result must fit `tool.parameters`. */
  prepare?(raw: unknown, normalize: Conform): Args;
  /** For each key, what models send in its place, in lower-case letters alone. The refusal then names the key. */
  readonly synonyms?: Readonly<Record<string, RegExp>>;
  /** The paths in arguments that may be half streamed or wrong, to title the call. By default, their `path`. */
  draftPaths?(raw: Record<string, unknown>): readonly unknown[];
  /** Puts files in place of the globs in the arguments. All the functions below get its result. */
  expand?(args: Args, glob: Glob): Args | Promise<Args>;
  paths(args: Args): readonly string[];
  /** Those of `paths(args)` that need not exist. A missing one comes as an empty file. */
  creates?(args: Args): readonly string[];
  /**
   * The files that the call renames. In `plan`, both names give the source, and a plan for it changes it too.
   * A link is renamed itself, and anything but text comes `opaque`, with an empty document.
   */
  renames?(args: Args): readonly Rename[];
  /** The files that the call removes. They need no plan, nor a place in `paths(args)`. */
  removes?(args: Args): readonly string[];
  /**
   * Gets a file for each of `paths(args)`, in order; two names of one file get the same object.
   * Returns at most one plan a file, or throws an `Error` that says what to send instead.
   */
  plan(
    args: Args,
    files: readonly TextFile[],
    context: EditContext<Bounds>,
  ): readonly Plan[] | Promise<readonly Plan[]>;
}

export interface GuardBounds {
  /** A guard that has not answered by then vetoes the write. */
  readonly timeoutMs: number;
}

export interface Write {
  /** An editor's call, the user's undo, or Pi's own `write`, which has written by now. */
  readonly origin: "edit" | "undo" | "write";
  /** The editor's name. For any other write, its origin. */
  readonly editor: string;
  readonly file: TextFile;
  readonly change: Change;
  /** The lines of the result whose indentation the editor chose, where the model sent another. */
  readonly reindented?: readonly Range[];
  /** The file goes, and the change takes out all its text. A rename is this for the old name, and then a second write. */
  readonly removes?: boolean;
  /** In that second write, the old real path. */
  readonly renamedFrom?: string;
}

/** `broken` says that the note is of a new fault in the file, such as a syntax error. */
export type Verdict = { readonly veto: string } | { readonly note: string; readonly broken?: boolean } | undefined;

export interface Guard<Bounds extends GuardBounds = GuardBounds> extends Declaration<Bounds, Write> {
  /** It is also shown what Pi's `write` wrote, as a change of an empty file. By then only a note counts. */
  readonly afterWrite?: boolean;
  /** Sees each file's planned write before any is made. Throwing vetoes. */
  check(write: Write, context: HookContext<Bounds>): Verdict | Promise<Verdict>;
}
