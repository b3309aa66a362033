import { type Compute, type Guard, type GuardBounds, lazy, type Options } from "../../../core/api.ts";

export interface SyntaxBounds extends GuardBounds {
  /** A longer file is not checked. */
  readonly characters: number;
}

const loadCheck = lazy(() => import("./check.ts"));

/** Notes an edit that brings a new syntax error or, with `block`, refuses it. */
export function syntax(options?: Options<SyntaxBounds> & { readonly block?: boolean }): Guard<SyntaxBounds> {
  return {
    name: "syntax",
    api: 1,
    summary: options?.block ? "refuses new syntax errors" : "notes new syntax errors",
    bounds: { timeoutMs: 16_000, characters: 1 << 20 },
    options,
    optionSchemas: { block: { type: "boolean" } },
    afterWrite: true,
    warm: async (file, { compute }) => (await loadCheck()).warm(file, compute),
    async check(write, { bounds, signal, compute }) {
      // A guard that is late vetoes the write, so the parser gets only half of the time.
      const patience = new AbortController();
      const timer = setTimeout(
        () => patience.abort(new Error("it took too long.")),
        Math.min(bounds.timeoutMs, 2 ** 31) / 2,
      );
      signal.addEventListener("abort", () => patience.abort(signal.reason));
      const inTime: Compute = (module, argument) => compute(module, argument, patience.signal);
      const { fault, notes } = await (await loadCheck()).checkWrite(write, bounds.characters, inTime);
      clearTimeout(timer);
      // Undo restores what was, and Pi's `write` has written by now.
      if (fault && options?.block && write.origin === "edit")
        return {
          veto: `the result would have a syntax error at its line ${fault.line}: ${fault.what}. Fix that and resend.`,
        };
      const note = [...(fault ? [`New syntax error at line ${fault.line}: ${fault.what}.`] : []), ...notes].join("\n");
      return note ? { note, broken: fault !== undefined } : undefined;
    },
  };
}
