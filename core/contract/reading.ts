import type { Range } from "../text/ranges.ts";
import type { Compute, HookContext } from "./compute.ts";
import type { Declaration } from "./declaration.ts";
import type { Conventions, Located, Outline, Piece } from "./places.ts";
import type { TextFile } from "./shown.ts";

/** A plugin may add numeric bounds of its own; these are the ones that core enforces. */
export interface ReadBounds {
  /** A larger input is refused. For an opener, this limits each fetched body and each program's output. */
  readonly inputBytes: number;
  /** Longer text is cut, and the reader is told. */
  readonly outputBytes: number;
  readonly timeoutMs: number;
  /** Resident memory of the isolated process. 1 GiB unless declared. */
  readonly memoryBytes?: number;
  /** How many redirects `context.fetch` follows. 5 unless declared. */
  readonly redirects?: number;
}

/** The selectors that a plugin understands. Core refuses any other, quoting `forms`. */
export interface Parts {
  /** Tried on the whole selector, then on the selector without a trailing `:LINES`. */
  readonly pattern: RegExp;
  readonly forms: string;
  /** The plugin runs only when one of its parts is asked for. A read that is cut short mentions `forms`. */
  readonly required?: boolean;
  /** Parts that a projector is offered last, in any text, when no plugin has taken them. Never a URL's fragment. */
  readonly fallback?: RegExp;
  /** For an opener: the URLs at which it takes any part, to pass it on with inner bytes. */
  readonly anyAt?: RegExp;
}

/** Any one of these selects a projector. */
export interface Match {
  /** Ends of names, in lower case: ".pdf". */
  readonly extensions?: readonly string[];
  readonly mediaTypes?: readonly string[];
  /** Leading bytes, one a character. If declared, a text file that lacks them is not matched by its name or type. */
  readonly magic?: readonly (string | { readonly offset: number; readonly bytes: string })[];
  readonly directory?: boolean;
}

export interface Input<Bounds = ReadBounds> {
  /** The file's name, the member's, or the last segment of the URL. */
  readonly name: string;
  readonly size: number;
  /** The first 8 KiB. */
  readonly head: Uint8Array;
  readonly part?: string;
  /** The selector was `view`, which asks for what no part gives, even where the source would be the default. */
  readonly wantsView?: boolean;
  readonly bounds: Bounds;
  /** The whole Content-Type, charset included, if the source came with one. */
  readonly mediaType?: string;
  /** Where the source was fetched from. */
  readonly url?: string;
  /** The real path of a file or folder on this machine. Absent for a member or a download. */
  readonly localPath?: string;
  bytes(): Promise<Uint8Array>;
  /**
   * The text, without a BOM, in the encoding that a BOM or the user's config names, or else UTF-8. Throws if it is not.
   * With `upTo`, it is a sample: at most so many bytes, with U+FFFD for any that do not decode.
   */
  text(upTo?: number): Promise<string>;
  /** The bytes from `start` up to `end`. */
  stream(start?: number, end?: number): AsyncIterable<Uint8Array>;
  /** The path of a private copy, for a program or library that wants one. Core removes it. */
  file(): Promise<string>;
  /** The function that the projector `name` lends. It runs in the caller's process, so borrow in an isolated module. */
  borrow<Lent extends (argument: never) => unknown>(name: string): Promise<Lent>;
}

/** What a lent function is given after its argument: the settings of the projector that lends it. */
export interface Lender<Bounds = ReadBounds, Options = unknown> {
  readonly bounds: Bounds;
  readonly options?: Options;
}

/** A lent function as plain data, so that it can go to an isolated process. */
export interface Loan extends Lender {
  readonly module: string;
}

/** Something that the text leaves out, and the selector that reaches it if one does. */
export interface Omission {
  readonly what: string;
  readonly part?: string;
}

export interface TextProjection {
  readonly text: string;
  /** Names the view on its first line. The plugin's name by default. */
  readonly kind?: string;
  readonly omissions?: readonly Omission[];
  /** What follows this text. It is offered once the reader reaches the last line. */
  readonly next?: Required<Omission>;
  /** The pieces that `locate` gives which this text shows whole, each with the lines of this text that show it. */
  readonly pieces?: readonly (Piece & { readonly rows: Range })[];
  /** For each line of this text, the line numbers of the input that it gives, as a row of an outline does. */
  readonly numbers?: readonly (readonly number[])[];
}

/** Bytes that core reads in turn. */
export interface InnerProjection {
  readonly inner: {
    readonly name: string;
    readonly bytes: Uint8Array | AsyncIterable<Uint8Array>;
    /** The end of the selector that this plugin did not use. */
    readonly part?: string;
    readonly mediaType?: string;
    readonly url?: string;
  };
  /** What the bytes lack of the input. These are said after whatever the bytes show. */
  readonly omissions?: readonly Omission[];
}

/** Lines of the input itself, which core shows as it shows any text: a local file is tagged and editable. */
export interface LinesProjection {
  readonly lines: readonly Range[];
  /** A few words to follow the header. */
  readonly kind?: string;
}

/** `undefined` declines: the next plugin is asked, and at last the input is read as text. */
export type Projection = TextProjection | InnerProjection | LinesProjection | undefined;

/** A stretch of a source for `find` to search. */
export type Section = {
  /** The selector that opens it, such as `page=680`. Absent if a read with none shows it. */
  readonly part?: string;
  /** Its place in the scan, from 1. By default, one more than the last. A scan that skips to `from` must give it. */
  readonly index?: number;
} & (
  | {
      readonly text: string;
      /** The line at which `part` shows this text, if it shows exactly these lines. Hits then have numbers. */
      readonly line?: number;
      /** A phrase then matches across the marks of stress, code and links. */
      readonly markdown?: boolean;
    }
  | InnerProjection
  /** Why it cannot be searched, in a word or two, such as "encrypted". Sections are counted by this. */
  | { readonly skipped: string }
);

export type Sections = AsyncIterable<Section> | Iterable<Section>;

/** What a scan is given beside its input. */
export interface Scan {
  /** Core drops the sections before this index, so a scan need not extract them. It is 1 unless a search goes on. */
  readonly from: number;
}

export interface ProgramResult {
  readonly status: number | null;
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

export interface Response {
  /** Where the redirects ended. */
  readonly url: string;
  readonly status: number;
  readonly mediaType?: string;
  /** By name, in lower case. */
  readonly headers: Readonly<Record<string, string | readonly string[] | undefined>>;
  /** Decompressed, and counted against `inputBytes`. */
  readonly body: AsyncIterable<Uint8Array>;
}

export interface Context {
  /** Fires on abort and at the deadline. */
  readonly signal: AbortSignal;
  /** Runs a declared program with no shell. Its output stops at `inputBytes`. An `undefined` in `env` unsets. */
  run(
    program: string,
    args: readonly string[],
    env?: Readonly<Record<string, string | undefined>>,
  ): Promise<ProgramResult>;
  /** GETs a URL under the address policy. An error that other `needs.network` settings could mend has them as `optIn`. */
  fetch(url: string): Promise<Response>;
  readonly compute: Compute;
}

export interface ProjectContext extends Context {
  /**
   * Calls the default export of `module` in a child process, with the input and a copy of `options`.
   * The child is killed at the deadline, at its memory bound, on abort, and when Pi ends.
   */
  isolate(module: URL, options?: unknown): Promise<Projection>;
}

export interface ScanContext extends Context {
  /** As for `project`, but the default export gives sections, which arrive while it runs. */
  isolate(module: URL, options?: unknown): AsyncIterable<Section>;
}

export interface Projector<Bounds extends ReadBounds = ReadBounds> extends Declaration<Bounds, Input<Bounds>> {
  readonly match: Match;
  readonly parts?: Parts;
  /** The format is text that people edit: in a local file, a line selection with no part means the source's lines. */
  readonly editable?: boolean;
  /** The plugin opens `localPath` itself and answers for a consistent view, so the file may change meanwhile. */
  readonly live?: boolean;
  /** A module whose default export, `(argument, lender)`, other projectors may `borrow`. */
  readonly lends?: URL;
  project(input: Input<Bounds>, context: ProjectContext): Projection | Promise<Projection>;
  /** All the text of the input, or of its `part`, for `find`. If it gives no section, core walks `project`. */
  scan?(input: Input<Bounds> & Scan, context: ScanContext): Sections | undefined;
  /**
   * Answers a place of `edit` that is not line numbers, in a file that `match` selects. It is asked for `end` too.
   * `undefined` declines. A place that is not exactly one thing throws, saying what to send.
   */
  locate?(
    place: string,
    file: TextFile,
    context: HookContext<Bounds>,
  ): Located | undefined | Promise<Located | undefined>;
  /** The named parts of a file that `locate` would be asked about. `undefined` declines. */
  outline?(file: TextFile, context: HookContext<Bounds>): Outline | undefined | Promise<Outline | undefined>;
  /** For an editor that is about to shift some `lines` of such a file, or none. `undefined` declines. */
  conventions?(
    file: TextFile,
    lines: readonly Range[],
    context: HookContext<Bounds>,
  ): Conventions | undefined | Promise<Conventions | undefined>;
}

export interface Address<Bounds = ReadBounds> {
  /** A URL without its fragment. */
  readonly url: string;
  readonly part?: string;
  readonly bounds: Bounds;
}

export interface Opener<Bounds extends ReadBounds = ReadBounds> extends Declaration<Bounds, Address<Bounds>> {
  readonly match: { readonly url: RegExp };
  readonly parts?: Parts;
  open(address: Address<Bounds>, context: Context): Promise<TextProjection | InnerProjection | undefined>;
  /** As a projector's. */
  scan?(address: Address<Bounds> & Scan, context: Context): Sections | undefined;
}
