import { type Guard, type GuardBounds, lazy, type Options, type Projector, type ReadBounds } from "../../core/api.ts";
import { EXTENSIONS } from "./languages.ts";
import type { Fault } from "./syntax/fault.ts";

export interface OutlineBounds extends ReadBounds {
  /** A larger file is parsed in a child process, where its memory is bounded. */
  readonly threadBytes: number;
  /** The outline of a longer file leaves out its shortest declarations to stay within `percent` of its tokens. */
  readonly wholeLines: number;
  readonly percent: number;
  /** Declarations that nest deeper are ignored. */
  readonly depth: number;
  /** How many selectors a missing or ambiguous name is answered with. */
  readonly candidates: number;
}

export interface SyntaxBounds extends GuardBounds {
  /** A longer file is not checked. */
  readonly characters: number;
}

const loadThread = lazy(() => import("./thread.ts"));
const loadCheck = lazy(() => import("./syntax/check.ts"));

/** Lists a file's declarations, or gives the lines of one. */
export function outline(options?: Options<OutlineBounds>): Projector<OutlineBounds> {
  return {
    name: "outline",
    api: 1,
    summary: "code and Markdown",
    match: { extensions: EXTENSIONS },
    parts: {
      // A trailing `:20-40` is a line selection, not the end of a name.
      pattern: /^(outline(=all)?|symbol=(?!.*:\d[\d,+-]*$).+)$/,
      forms: "outline, symbol=Class.method",
      required: true,
    },
    bounds: {
      inputBytes: 16 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      threadBytes: 256 << 10,
      wholeLines: 300,
      percent: 14,
      depth: 16,
      candidates: 12,
    },
    options,
    async project(input, { isolate, signal }) {
      const { name, part, bounds, size } = input;
      if (size > bounds.threadBytes) return isolate(new URL("./outline/outline.ts", import.meta.url));
      return (await loadThread()).inThread("outline", [{ name, part, bounds }, await input.text()], signal);
    },
  };
}

/** Notes an edit that brings a new syntax error or, with `block`, refuses it. */
export function syntax(options?: Options<SyntaxBounds> & { readonly block?: boolean }): Guard<SyntaxBounds> {
  return {
    name: "syntax",
    api: 1,
    summary: options?.block ? "refuses new syntax errors" : "notes new syntax errors",
    bounds: { timeoutMs: 6_000, characters: 1 << 20 },
    options,
    optionSchemas: { block: { type: "boolean" } },
    async check(write, { bounds, signal }) {
      const fault = await new Promise<Fault | undefined>((resolve) => {
        // A guard that is late or throws vetoes the write. Core ends the parse as soon as we have answered.
        const timer = setTimeout(() => resolve(undefined), Math.min(bounds.timeoutMs, 2 ** 31) / 2);
        loadCheck()
          .then(({ newFault }) => newFault(write, bounds, signal))
          .then(resolve, () => resolve(undefined))
          .finally(() => clearTimeout(timer));
      });
      if (!fault) return undefined;
      return options?.block && write.editor !== "undo"
        ? {
            veto: `the result would have a syntax error at its line ${fault.line}: ${fault.what}. Fix that and resend.`,
          }
        : { note: `New syntax error at line ${fault.line}: ${fault.what}.` };
    },
  };
}
