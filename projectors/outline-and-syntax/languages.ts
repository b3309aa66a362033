/** The endings of file names, for each language. All but Markdown are named as their tree-sitter grammar is. */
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
  markdown: [".md", ".markdown", ".mdx"],
};

export type Language = keyof typeof ENDINGS;
export type Grammar = Exclude<Language, "markdown">;

export const EXTENSIONS = Object.values(ENDINGS).flat();

export function languageOf(fileName: string): Language | undefined {
  const name = fileName.toLowerCase();
  return (Object.keys(ENDINGS) as Language[]).find((key) => ENDINGS[key].some((ending) => name.endsWith(ending)));
}

/** For a script whose name says nothing. */
export function languageOfScript(firstLine: string): Grammar | undefined {
  const program = /^#!.*?\b(bash|sh|python|node|ruby|php)[\d.]*(\s|$)/.exec(firstLine)?.[1];
  return (program === "sh" ? "bash" : program === "node" ? "javascript" : program) as Grammar | undefined;
}

export const JSON_LINES = /\.(jsonl|ndjson)$/i;

export function isJson(fileName: string): boolean {
  return (
    /\.(jsonc?|ipynb|geojson|webmanifest|code-workspace|babelrc|swcrc|jshintrc)$/i.test(fileName) ||
    JSON_LINES.test(fileName)
  );
}
