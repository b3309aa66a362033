/** The endings of file names, for each language. One with a tree-sitter grammar is named as that is. */
const ENDINGS = {
  typescript: [".ts", ".mts", ".cts"],
  tsx: [".tsx"],
  javascript: [".js", ".mjs", ".cjs", ".jsx"],
  python: [".py", ".pyi", ".pyw"],
  go: [".go"],
  rust: [".rs"],
  java: [".java"],
  cpp: [".c", ".h", ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ino"],
  "c-sharp": [".cs"],
  ruby: [".rb", ".rake", ".gemspec", "rakefile", "gemfile"],
  php: [".php"],
  bash: [".sh", ".bash", ".bashrc", ".bash_profile"],
  lua: [".lua"],
  css: [".css"],
  component: [".vue", ".svelte", ".astro"],
  markdown: [".md", ".markdown", ".mdx"],
  json: [".json", ".jsonc", ".geojson", ".webmanifest", ".code-workspace", ".babelrc", ".swcrc", ".jshintrc"],
  yaml: [".yaml", ".yml"],
  toml: [".toml", "cargo.lock", "poetry.lock", "uv.lock", "pipfile"],
};

export type Language = keyof typeof ENDINGS;
export type Grammar = Exclude<Language, "component" | "markdown" | "json" | "yaml" | "toml">;

export const EXTENSIONS = Object.values(ENDINGS).flat();
export const JSON_LINES = /\.(jsonl|ndjson)$/i;

/** By the file's name or, for a script whose name says nothing, by the `#!` line at the start of its text. */
export function languageOf(fileName: string, text = ""): Language | undefined {
  const name = fileName.toLowerCase();
  const named = (Object.keys(ENDINGS) as Language[]).find((key) => ENDINGS[key].some((end) => name.endsWith(end)));
  const program = /^#!.*?\b(bash|sh|python|node|ruby|php|lua)[\d.]*(\s|$)/.exec(text.slice(0, 200))?.[1];
  return named ?? ((program === "sh" ? "bash" : program === "node" ? "javascript" : program) as Grammar | undefined);
}

/** For the syntax check. Notebooks and JSON Lines are JSON here, though they have no outline. */
export function checkedLanguageOf(fileName: string, text?: string): Exclude<Language, "markdown"> | undefined {
  const language = /\.ipynb$/i.test(fileName) || JSON_LINES.test(fileName) ? "json" : languageOf(fileName, text);
  return language === "markdown" ? undefined : language;
}
