import { mkdir, mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import type { Config } from "../contract/config.ts";
import { messageOf } from "../messages/words.ts";
import { Standalone } from "./standalone.ts";

/** From relative paths to text. */
export type Files = Readonly<Record<string, string>>;

export interface Result {
  /** The result, or the refusal. */
  readonly text: string;
  readonly refused: boolean;
}

export const mapFiles = (files: Files, map: (text: string, name: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, map(text, name)]));

/** Other ways to save the same lines. Each is given a text, and the text of that file before the edit. */
export const LAYOUTS: Record<string, (text: string, before: string) => string> = {
  // A file of one unended line has no ending for new lines to follow.
  CRLF: (text, before) => (before.includes("\n") ? text.replace(/\r?\n/g, "\r\n") : text),
  BOM: (text) => text.replace(/^\uFEFF?/, "\uFEFF"),
  // An empty last line would go with its newline.
  "no final newline": (text, before) => (endsInText(before) && endsInText(text) ? text.replace(/\r?\n$/, "") : text),
};

const endsInText = (text: string): boolean => /[^\r\n\uFEFF]\r?\n$/.test(text);

export const settle = (call: Promise<{ text: string }>): Promise<Result> =>
  call.then(
    ({ text }) => ({ text, refused: false }),
    (error) => ({ text: messageOf(error), refused: true }),
  );

export interface Workspace {
  readonly cwd: string;
  readonly pipelines: Standalone;
  /** Every file in it now. */
  contents(): Promise<Files>;
}

/** A new folder in `parent` that holds `files`, with the real pipelines on it. */
export async function createWorkspace(parent: string, files: Files, configs: readonly Config[]): Promise<Workspace> {
  const cwd = await mkdtemp(join(parent, "sample-"));
  for (const [name, text] of Object.entries(files)) {
    const path = join(cwd, name);
    if (join(name).startsWith(sep) || !path.startsWith(cwd + sep))
      throw new Error(`${name}: a sample's file needs a relative name that stays in its folder`);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
  async function contents(): Promise<Files> {
    const entries = await readdir(cwd, { recursive: true, withFileTypes: true });
    const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    const entryOf = async (path: string) => [relative(cwd, path).replaceAll(sep, "/"), await readFile(path, "utf8")];
    return Object.fromEntries(await Promise.all(paths.map(entryOf)));
  }
  return { cwd, pipelines: new Standalone(cwd, configs), contents };
}
