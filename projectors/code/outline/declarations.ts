import { codeOf } from "../parse/component.ts";
import type { Language } from "../parse/languages.ts";
import { Lines } from "../parse/lines.ts";
import { keysOf } from "./data/keys.ts";
import { sectionsOf } from "./markdown.ts";
import type { Declared } from "./types.ts";

export interface Source {
  readonly language: Language;
  /** With LF endings. */
  readonly text: string;
  readonly depth: number;
  /** A name that is being looked for. JSON lists the short elements of an array only for that. */
  readonly toward?: string;
}

/** What a file declares. Each parser loads when it is first needed. */
export default async function declarationsOf({ language, text, depth, toward }: Source): Promise<Declared> {
  const lines = new Lines(text);
  switch (language) {
    case "markdown":
      return { declarations: sectionsOf(lines.all) };
    case "json":
      return keysOf((await import("./data/json.ts")).scanJson(lines, depth, toward), lines);
    case "yaml":
      return keysOf((await import("./data/yaml.ts")).scanYaml(lines, depth), lines);
    case "toml":
      return keysOf((await import("./data/toml.ts")).scanToml(lines), lines);
    default: {
      const { grammar, code } = codeOf(language, text);
      return (await import("./code.ts")).declarationsInCode(grammar, code, lines, depth);
    }
  }
}
