import type { HookContext } from "./compute.ts";
import type { Labeller, TextFile } from "./shown.ts";

/** Returns the problem that it finds, which refuses the call. */
export type Check<Subject> = { run(subject: Subject): string | undefined | Promise<string | undefined> }["run"];

export interface Needs {
  /** The only programs that `context.run` will start. */
  readonly programs?: readonly string[];
  /** Turns `context.fetch` on. It reaches public addresses, and the `host` or `host:port` entries of `allow`. */
  readonly network?: { readonly allow?: readonly string[]; readonly proxy?: "env" };
}

/** What a plugin's factory takes. Core checks these options and lays their bounds over the plugin's own. */
export interface Options<Bounds> {
  readonly bounds?: Partial<Bounds>;
}

/** What every plugin says about itself. The functions beside these fields decide its kind. */
export interface Declaration<Bounds, Subject> extends Labeller {
  readonly name: string;
  readonly api: 1;
  /** A few words on what it gives. For a projector or opener they go into the description of `read`. */
  readonly summary: string;
  readonly bounds: Bounds;
  /** Named safety checks, which core runs before the plugin. */
  readonly checks?: Readonly<Record<string, Check<Subject>>>;
  readonly needs?: Needs;
  /** The options that the user gave the factory. */
  readonly options?: Options<Bounds>;
  /** A JSON Schema for each option other than `bounds`. */
  readonly optionSchemas?: Readonly<Record<string, object>>;
  /** Loads what an edit of a file that has just been read would need. No call waits for it, and it may fail. */
  warm?(file: TextFile, context: HookContext<Bounds>): unknown;
}
