import type { Plugin } from "./plugin.ts";

/** The bounds that belong to no plugin. */
export interface CoreBounds {
  /** One read's output. */
  readonly pageLines: number;
  readonly pageBytes: number;
  /** What a read with no selection shows of a text that is longer than that. */
  readonly firstViewTokens: number;
  /** A larger file is streamed, and has no tag. */
  readonly taggedBytes: number;
  readonly taggedLines: number;
  /** Sources inside sources, and the bytes that one read may unpack from them all. */
  readonly nesting: number;
  readonly unpackedBytes: number;
  readonly imageBytes: number;
  /** The hits in one answer of `find`, and the memory for extracted text that the next search may use. */
  readonly findBytes: number;
  readonly findCacheBytes: number;
  /** A read that goes through a folder: its time, the largest file that it opens, its hits and its map. */
  readonly folderMs: number;
  readonly folderFileBytes: number;
  readonly folderFindBytes: number;
  readonly mapTokens: number;
  /** The write log's finished calls: one conversation's, which `/undo-edit` can take back, and all of them. */
  readonly undoBytes: number;
  readonly logBytes: number;
  /** The wait for a file that another Pi is editing. */
  readonly lockWaitMs: number;
}

export interface ModelRule {
  /** Patterns for the model's id or `provider/id`. */
  readonly match: string | readonly string[];
  /** The editor plugins that such a model is offered. */
  readonly editors?: readonly string[];
  readonly numberEvery?: number;
}

export interface Config {
  /** The format of this object. */
  readonly version?: 1;
  /** These go before the plugins of lower layers, and replace any of the same name. */
  readonly plugins?: readonly Plugin[];
  readonly disable?: readonly string[];
  /** The first rule that matches wins. */
  readonly models?: readonly ModelRule[];
  /** From a path pattern to the encoding of those files. The first match wins. */
  readonly encodings?: Readonly<Record<string, string>>;
  readonly padLineNumbers?: boolean;
  /** Number every Nth line of a read, whatever its length. */
  readonly numberEvery?: number;
  /** Whether a read gives the lines that the model still has from an earlier one. */
  readonly repeats?: "omit" | "show";
  readonly bounds?: Partial<CoreBounds>;
}

/** Gives a config its type. */
export function defineConfig(config: Config): Config {
  return config;
}
