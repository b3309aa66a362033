import { lapsesOf } from "../parse/errors.ts";
import type { Grammar } from "../parse/languages.ts";
import { parse, terminated } from "../parse/parser.ts";

/** Whether each text is free of errors. */
export default async function parses({
  grammar,
  texts,
}: {
  grammar: Grammar;
  texts: readonly string[];
}): Promise<boolean> {
  for (const text of texts) {
    const parsed = await parse(grammar, terminated(text));
    const hasError =
      parsed.tree.rootNode.hasError || lapsesOf(grammar, parsed, { first: 1, last: text.length }).length > 0;
    parsed.tree.delete();
    if (hasError) return false;
  }
  return true;
}
