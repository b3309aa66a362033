import { codeOf } from "../parse/component.ts";
import type { Edited, Fault } from "../parse/fault.ts";
import type { Language } from "../parse/languages.ts";

export interface Versions {
  readonly language: Exclude<Language, "markdown">;
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly edits: readonly Edited[];
}

/** The first syntax error that a change brings. Each parser loads when it is first needed. */
export default async function inspect({ language, path, before, after, edits }: Versions): Promise<Fault | undefined> {
  if (language === "json") return (await import("./json.ts")).newJsonFault(path, before, after, edits);
  if (language === "yaml" || language === "toml")
    return (await import("./data.ts")).newDataFault(language, before, after, edits);
  const { grammar, code } = codeOf(language, after);
  return (await import("./compare.ts")).newSyntaxFault(grammar, codeOf(language, before).code, code, edits);
}
