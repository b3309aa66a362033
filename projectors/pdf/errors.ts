import { buffer } from "node:stream/consumers";
import type { Input, Omission, TextProjection } from "../../core/api.ts";

/** Room for the padding that some writers and servers put after the end marker. */
const TAIL_BYTES = 64 << 10;

export const CUT_SHORT: Omission = { what: "whatever was in the file's missing end: it is cut short" };

export class LockedError extends Error {
  override message = "it is locked with a password. Read a decrypted copy.";
}

/** The parser's own words for what it could not parse. */
export class DamagedError extends Error {
  constructor(reason: string) {
    super(`it is damaged (${reason.trim().replace(/\.$/, "")}).`);
  }
}

export async function isCutShort(input: Input): Promise<boolean> {
  const tail = (await buffer(input.stream(Math.max(0, input.size - TAIL_BYTES)))).toString("latin1");
  const marker = tail.lastIndexOf("%%EOF");
  // Each revision of a file ends with a marker, so an object after the last one belongs to an unfinished revision.
  return marker < 0 || /\d obj\b/.test(tail.slice(marker));
}

/** Parsers fail on a file that is cut short as on any damage. This names the cause. */
export async function rethrow(input: Input, error: unknown): Promise<never> {
  if (!(error instanceof DamagedError && (await isCutShort(input)))) throw error;
  throw new Error("it is cut short: its end is missing. Get the whole file.");
}

/** Or they salvage it without a word. */
export async function withTruncationCheck(
  input: Input,
  project: () => Promise<TextProjection>,
): Promise<TextProjection> {
  const projection = await project().catch((error) => rethrow(input, error));
  if (!(await isCutShort(input))) return projection;
  return { ...projection, omissions: [CUT_SHORT, ...(projection.omissions ?? [])] };
}
