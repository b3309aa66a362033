import type { Change, Document } from "../text/document.ts";
import type { Range } from "../text/ranges.ts";
import type { Piece } from "./places.ts";

/** One version of a local text file. */
export interface TextFile {
  /** As the model spelt it. */
  readonly path: string;
  readonly realPath: string;
  readonly document: Document;
  /** In bytes. */
  readonly size: number;
  readonly encoding: string;
  /** SHA-256 of the bytes, in upper-case hex. */
  readonly digest: string;
  /** Why this file gets no label, such as its size. */
  readonly untagged?: string;
  /** There is no such file yet, and a plan for it creates it. See `Editor.creates`. */
  readonly missing?: boolean;
  /** The call renames it to this path. See `Editor.renames`. */
  readonly renamedTo?: string;
  /** What it is, such as "binary data", if it is not text. Only a file that is renamed or removed can be so. */
  readonly opaque?: string;
}

/**
 * Whether the model had a record's result when it wrote the running call: `delivered` if so, `pending` if not yet.
 * A `scripted` one went to some other script, which may have kept it from the model.
 */
export type Standing = "delivered" | "pending" | "scripted";

/** A plugin's records on the active branch of the conversation. They survive compaction, reload and resume. */
export interface Journal {
  /** Only ever grows. On another branch it is another array. */
  readonly records: readonly unknown[];
  /** `record` must be JSON, and should carry a format version. */
  add(record: unknown): void;
  /** Whether the model has had the result behind the record at an index. Without this, each is `delivered`. */
  standing?(index: number): Standing;
}

/** Lines of a file that the model is about to see, after a read or a write. */
export interface Shown {
  readonly file: TextFile;
  /** The lines shown whole, those left out because the model has them and, after an edit, those that it wrote. */
  readonly lines: readonly Range[];
  /** Those of `lines` that the model wrote, and so knows before it gets any result. */
  readonly wrote?: readonly Range[];
  /** The numbers that the model gets with them. By default, those of all the lines. */
  readonly listed?: readonly Range[];
  /** Of those, only the multiples of this and the ends of each range are printed. The model counts to the others. */
  readonly numberedEvery?: number;
  /** Numbers that come without their lines, as in an outline or a compiler's message. */
  readonly cited?: readonly Range[];
  /** Numbers in another tool's command or output that may be meant for this file. */
  readonly suggested?: readonly Range[];
  /** Numbers that another tool gave to the text of another line, as behind a pipe. Among equal lines it is a guess. */
  readonly misnumbered?: readonly (readonly [given: number, line: number, isGuess?: boolean])[];
  /** The pieces shown whole, where a projection stands in for the lines. */
  readonly pieces?: readonly Piece[];
  /** Another tool showed or wrote the lines, so the model gets no header. */
  readonly headless?: boolean;
  /** A refusal showed them. */
  readonly refused?: boolean;
  readonly write?: { readonly previous: TextFile; readonly change: Change };
  /** What the plan or the refusal carried, if this plugin made it. */
  readonly facts?: unknown;
}

/** Lines that are unchanged since an earlier version, where they began at line `was`. */
export interface Kept {
  readonly was: number;
  readonly lines: Range;
}

/** What the model knows, by one plugin's records. */
export interface Recall {
  /** The real paths of the files of which it has been shown anything. */
  readonly files: readonly string[];
  seen(file: TextFile): readonly Range[];
  /** Those of some lines of an earlier version that are still in the file. A change among them ends a run. */
  kept(file: TextFile, digest: string, lines: readonly Range[]): Kept[];
  /** What the model calls an earlier version. */
  nameOf(file: TextFile, digest: string): string;
}

export interface Labeller {
  /** For a plugin whose `label` keeps records. Core asks the first that has this. */
  recall?(context: { journal: Journal }): Recall | Promise<Recall>;
  /** Rewrites the text between the brackets of a result's header, which starts as the path. */
  label?(header: string, shown: Shown, context: { journal: Journal; bounds: object }): string | Promise<string>;
  /** Matches what `label` adds to a path. Models send a header back as a path, and core then takes this off. */
  readonly labelPattern?: RegExp;
}
