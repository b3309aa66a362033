import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/** A file may spell out a special token, which a provider counts as text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

/** The o200k tokens of a text, or of any other value as compact JSON. */
export function tokensOf(value: unknown): number {
  return countTokens(typeof value === "string" ? value : JSON.stringify(value), AS_TEXT);
}
