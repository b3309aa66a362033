import { expect, test } from "vitest";
import { compareOrder } from "../../bench/reading/word-order.ts";

test.each([
  ["a b c d e f", 6, 6],
  ["a d b e c f", 6, 4],
  ["d e f a b c", 6, 3],
  ["a b b z f", 2, 2],
])("%s has %i words of a to f, and %i in order", (words, shared, inOrder) => {
  expect(compareOrder([..."abcdef"], words.split(" "))).toEqual({ shared, inOrder });
});
