// Vue, Svelte and Astro files hold their code in script blocks.
import type { Grammar } from "./languages.ts";
import { blank } from "./preprocess.ts";

const BLOCK =
  /(?<![\s\S])(\s*---\n)([\s\S]*?)^---$|<!--[\s\S]*?(?:-->|(?![\s\S]))|^([ \t]*<script(?:\s(?:"[^"]*"|'[^']*'|[^"'<>])*)?(?<!\/)>)([\s\S]*?)(?:<\/script|(?![\s\S]))/gm;
const OTHER_CONTENT = /\blang=["'](?![jt]sx?["']|typescript|javascript)|\btype=["'](?!module|text\/(java|type)script)/;

/** The code of a file, and its grammar. A component's markup becomes spaces, so every line and column stays. */
export function codeOf(language: Grammar | "component", source: string): { grammar: Grammar; code: string } {
  if (language !== "component") return { grammar: language, code: source };
  let [code, grammar]: [string, Grammar] = ["", "typescript"];
  for (const match of source.matchAll(BLOCK)) {
    const [opener, script] = [match[1] ?? match[3], match[2] ?? match[4]];
    if (!opener || OTHER_CONTENT.test(opener)) continue;
    if (/\blang=["'][jt]sx/.test(opener)) grammar = "tsx";
    code += blank(source.slice(code.length, match.index + opener.length)) + script;
  }
  return { grammar, code: code + blank(source.slice(code.length)) };
}
