import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

/** Every TypeScript example in the docs. It is a config, unless a comment on its first line names another file. */
export const EXAMPLES = PAGES.flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => ({
    page,
    code,
    file: /^\/\/ (\S+\.ts)\n/.exec(code)?.[1] ?? ".pi/plugins.config.ts",
  })),
);
