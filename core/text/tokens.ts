/** Roughly where a model's tokenizer cuts text. A long run of letters is no word, and goes two at a time. */
const PIECE = / ?[A-Z]?[a-z]{1,8}(?![a-z]{6})| ?[A-Za-z]{1,2}|\d{1,3}| ?[!-/:-@[-`{-~]{1,2}\n?|\s{1,16}|./gs;
/** A rare ideograph takes two tokens, and so does a letter of scripts such as Lao and Amharic. */
const DEAR = /[\u0e80-\u1cff\u3400-\ud7ff]/g;

/** For a budget that must hold, so it errs on the high side. */
export function estimateTokens(text: string): number {
  return (text.match(PIECE)?.length ?? 0) + (text.match(DEAR)?.length ?? 0);
}
