import { clip, messageOf } from "../messages/words.ts";
import type { Range } from "../text/ranges.ts";
import type { Shown, TextFile } from "./shown.ts";

const MAX_CHARACTERS = 64_000;

export interface RefusalFacts {
  /** The files whose text the message quotes. Hooks on `read` are asked about them before the model gets it. */
  readonly quotes?: readonly TextFile[];
  /** The lines that the message shows. They go to `label` only if the model gets the message. */
  readonly shown?: readonly Shown[];
  /** From `locate`: the lines of each place that the message offers. They then count as a name does. */
  readonly offers?: readonly Range[];
  readonly cause?: unknown;
}

/**
 * An error that says what kind it is, so that no code has to read its words. A plugin may throw a plain `Error` instead.
 * Core's own codes are `timeout`, `changed`, `not-installed`, `arguments`, `bound`, `file`, `veto` and `blocked`.
 * From `locate`, `absent` lets a place be tried as a line's text, `near` only as a whole line, and `ambiguous` not at all.
 */
export class Refusal extends Error {
  readonly code: string;
  readonly facts: RefusalFacts;

  constructor(code: string, message: string, facts: RefusalFacts = {}) {
    super(message, { cause: facts.cause });
    this.code = code;
    this.facts = facts;
  }
}

export function isRefusal(error: unknown, code?: string): error is Refusal {
  return error instanceof Refusal && (code === undefined || error.code === code);
}

/** The same error in other words. A refusal keeps its code and facts. */
export function reworded(cause: unknown, word: (message: string) => string): Error {
  const message = word(messageOf(cause));
  return isRefusal(cause) ? new Refusal(cause.code, message, { ...cause.facts, cause }) : new Error(message, { cause });
}

/**
 * Any error as a refusal, which may quote these files. A plain `Error` is advice for the model. Any other is a fault
 * in the editor, and carries its name.
 */
export function asRefusal(error: unknown, editor: string, quotes: readonly TextFile[] = []): Refusal {
  if (isRefusal(error)) return error;
  const fault = (error as Error | undefined)?.name === "Error" ? "" : `${editor} failed: `;
  return new Refusal("error", fault + messageOf(error), { quotes, cause: error });
}

/** A call's error as the model gets it. */
export function nothingWritten(error: unknown, editor: string): Refusal {
  const { code, message, facts } = asRefusal(error, editor);
  return new Refusal(code, `Nothing written. ${clip(message, MAX_CHARACTERS)}`, facts);
}
