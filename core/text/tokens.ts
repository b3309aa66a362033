/** Roughly where a model's tokenizer cuts text. Anything that is not ASCII is taken a character at a time. */
const TOKEN = / ?[A-Z]?[a-z]{1,8}| ?[A-Z]{1,3}|\d{1,3}| ?[!-/:-@[-`{-~]{1,2}\n?|\s{1,16}|./gs;

export function estimateTokens(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}
