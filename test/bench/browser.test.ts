import { expect, test } from "vitest";
import { lacking, withoutMarkup, wordsOf } from "../../bench/browser/words.ts";

test("finds a word that is lost or run together, and minds no Markdown", () => {
  const shown = wordsOf("Pumps lift 10 3 litres, 10 an hour");
  const ours = wordsOf(withoutMarkup("[**Pump**](a.html)s [![lift](b.png)](c.html) 103 litres,<br>10 an hour"));
  expect(lacking(shown, ours)).toEqual(["3", "10"]);
  expect(lacking(ours, shown)).toEqual(["103"]);
});
