// What white space and hyphens mean in each language, so that no editor has to know.
import { basename } from "node:path";
import type { Compute, Conventions, Document, MultilineString, Range, TextFile } from "../../../core/api.ts";
import { languageOf } from "../parse/languages.ts";
import { stringsByQuotes } from "./quotes.ts";

const STRINGS = new URL("./strings.ts", import.meta.url);
/** A longer text is not worth a parse. Its quotes will do. */
const PARSED_CHARACTERS = 1 << 20;

const MAKEFILE = /^(gnu)?makefile(\.(am|in|\w*\.?mk))?$|\.(mk|mak|make)$/i;
const TABS = /\.go$/i;
const FOUR_SPACES = /\.(py[iw]?|rs|java|kts?|cs|php|swift)$/i;
const HYPHENATED = /\.(css|s[ac]ss|less|x?html?|xml|svg|ya?ml|toml|vue|svelte|astro)$/i;
const INTERPOLATES = /\.(kts?|groovy|gradle|dart|scala|ya?ml|env|zsh|fish|tcl)$|^(Dockerfile|\.env)/i;

export async function conventionsOf(file: TextFile, lines: readonly Range[], compute: Compute): Promise<Conventions> {
  const { document } = file;
  const name = basename(file.realPath);
  const language = languageOf(name, document.text);
  const isMakefile = MAKEFILE.test(name);
  const takesTab = isMakefile && lines.some(([first]) => followsRule(document, first));
  return {
    indent: isMakefile || TABS.test(name) ? "\t" : FOUR_SPACES.test(name) ? "    " : "  ",
    isIndentFixed: takesTab,
    nestsByIndent: language === "python" || language === "yaml",
    hyphenated: HYPHENATED.test(name),
    interpolates: language === "bash" || isMakefile || INTERPOLATES.test(name),
    strings: lines.length > 0 && !isMakefile ? await stringsIn(name, document, compute) : [],
  };
}

async function stringsIn(name: string, document: Document, compute: Compute): Promise<MultilineString[]> {
  const { text } = document;
  const language = languageOf(name, text);
  const hasGrammar = language && !["json", "yaml", "toml", "markdown"].includes(language);
  const parsed =
    hasGrammar && text.length <= PARSED_CHARACTERS
      ? await compute<MultilineString[] | undefined>(STRINGS, { language, text })
      : undefined;
  // A component's markup has no grammar.
  return [...(parsed ?? []), ...(parsed && language !== "component" ? [] : stringsByQuotes(name, document))];
}

/** Whether a line of a Makefile stands where a recipe does: below a rule, or below another line of its recipe. */
function followsRule(document: Document, line: number): boolean {
  const continues = (at: number): boolean => at > 1 && document.line(at - 1).endsWith("\\");
  for (let above = line - 1; above >= 1; above--) {
    const text = document.line(above);
    if (continues(above) || /^\s*(#|$)|^ *(ifn?eq|ifn?def|else|endif)\b/.test(text)) continue;
    return /^\t|^[^=]*:(?!:?=)/.test(text) || (text.startsWith(" ") && !text.includes("="));
  }
  return false;
}
