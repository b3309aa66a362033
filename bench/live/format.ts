// What run.json holds, in a run and in a bundle. Any change here, or to the report, needs a new FORMAT.
import { amount, fields, flag, listOf, mapOf, oneOf, type Shaped, text, textLike } from "./shape.ts";

/** Version 2 has the same data as 1, and its report also gives the bill. */
export const FORMAT = 2;
export const FORMATS = [1, FORMAT] as const;
export const ARMS = ["splice", "pi"] as const;
export type Arm = (typeof ARMS)[number];

/** Only `edit` is offered, but a stored run may hold calls of the others. */
export const EDITORS: readonly string[] = ["edit", "quick_edit", "target_edit"];

/** A model is scripted if its provider is `scripted` or starts with `scripted-`. */
export const isScripted = (model: string): boolean => /^scripted[/-]/.test(model);

const digest = textLike(/^[0-9a-f]{64}$/);
const version = textLike(/^\d+\.\d+\.\d+[\w.+-]*$/);
const usage = { input: amount, output: amount, cacheRead: amount, cacheWrite: amount, dollars: amount };

const call = fields({
  tool: text,
  outcome: oneOf(["ok", "error", "unanswered"]),
  /** The arguments as JSON. Like `error`, empty in a bundle. */
  args: text,
  error: text,
});

const trial = fields({
  model: text,
  fixture: text,
  round: amount,
  arm: oneOf(ARMS),
  end: oneOf(["finished", "timeout", "call-limit", "error"]),
  ms: amount,
  replies: listOf(fields(usage)),
  calls: listOf(call),
  /** The digest of each file that was in the workspace at the end. */
  files: mapOf(digest),
  passed: flag,
  firstEditAccepted: flag,
});

const total = fields({
  model: text,
  arm: oneOf(ARMS),
  trials: amount,
  passed: amount,
  firstEditAccepted: amount,
  calls: amount,
  toolErrors: amount,
  ms: amount,
  ...usage,
});

export const runShape = fields({
  format: oneOf(FORMATS),
  kind: oneOf(["run", "bundle"]),
  id: textLike(/^\d{8}T\d{6}Z-[0-9a-f]{4}$/),
  scripted: flag,
  complete: flag,
  versions: fields({ splice: version, pi: version, node: version }),
  settings: fields({
    models: listOf(text),
    /** Each fixture's name, with the digest of its definition. */
    fixtures: mapOf(digest),
    trials: amount,
    seed: amount,
    timeout: amount,
    maxCalls: amount,
  }),
  totals: listOf(total),
  trials: listOf(trial),
});

export type Run = Shaped<typeof runShape>;
export type Settings = Run["settings"];
export type Trial = Shaped<typeof trial>;
export type Total = Shaped<typeof total>;
export type Call = Shaped<typeof call>;
export type Usage = Trial["replies"][number];
