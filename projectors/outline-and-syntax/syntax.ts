import { type Guard, type GuardBounds, lazy, type Options } from "../../core/api.ts";
import type { Fault } from "./fault.ts";

export interface SyntaxBounds extends GuardBounds {
  /** A longer file is not checked. */
  readonly characters: number;
}

const loadCheck = lazy(() => import("./syntax/check.ts"));

/** Notes an edit that brings a new syntax error or, with `block`, refuses it. */
export function syntax(options?: Options<SyntaxBounds> & { readonly block?: boolean }): Guard<SyntaxBounds> {
  return {
    name: "syntax",
    api: 1,
    summary: options?.block ? "refuses new syntax errors" : "notes new syntax errors",
    bounds: { timeoutMs: 6_000, characters: 1 << 20 },
    options,
    optionSchemas: { block: { type: "boolean" } },
    async check(write, { bounds, compute }) {
      const fault = await new Promise<Fault | undefined>((resolve) => {
        // A guard that is late or throws vetoes the write. Core ends the parse as soon as we have answered.
        const timer = setTimeout(() => resolve(undefined), Math.min(bounds.timeoutMs, 2 ** 31) / 2);
        loadCheck()
          .then(({ newFault }) => newFault(write, bounds.characters, compute))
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
