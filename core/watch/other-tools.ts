// Lines that the model saw or wrote through other tools. They count only where the disk agrees.
import { realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { TextFile } from "../contract/sight.ts";
import { load } from "../edit/load.ts";
import { resolvePath } from "../files/paths.ts";
import type { Registry } from "../plugins/registry.ts";
import { Document } from "../text/document.ts";
import { mergeRanges, type Range } from "../text/ranges.ts";
import { type NumberedRow, readingsOfRow } from "./numbered-rows.ts";
import { commandsIn } from "./shell.ts";

/** What watching one call may cost. Lines beyond these are not seen. */
const LIMITS = { rows: 2_500, lookups: 1_000, files: 200, bytes: 16 << 20, command: 16_384 };

/** Where the rows of some output may come from. */
interface Origin {
  /** The folders that a row's name may be relative to. */
  readonly folders: readonly string[];
  /** The files that a row with no name may be of. */
  readonly files: readonly string[];
  readonly gap?: string;
}

/** The regular files among the paths asked for, within the limits. */
class Files {
  private readonly realPaths = new Map<string, string | undefined>();
  private readonly loaded = new Map<string, TextFile | undefined>();
  private readonly registry: Registry;
  private room = LIMITS.bytes;

  constructor(registry: Registry) {
    this.registry = registry;
  }

  find(path: string): string | undefined {
    if (!this.realPaths.has(path) && this.realPaths.size < LIMITS.lookups) {
      this.realPaths.set(path, undefined);
      try {
        if (statSync(path, { throwIfNoEntry: false })?.isFile()) this.realPaths.set(path, realpathSync.native(path));
      } catch {
        // Most words and rows are no path at all.
      }
    }
    return this.realPaths.get(path);
  }

  async load(absolutePath: string): Promise<TextFile | undefined> {
    const realPath = this.find(absolutePath);
    if (!realPath || this.loaded.has(realPath) || this.loaded.size >= LIMITS.files)
      return realPath ? this.loaded.get(realPath) : undefined;
    const limit = Math.min(this.room, this.registry.setup.bounds.taggedBytes);
    const loaded = await load({ path: absolutePath, absolutePath, realPath }, limit, this.registry).catch(
      () => undefined,
    );
    this.room -= loaded?.bytes.length ?? 0;
    this.loaded.set(realPath, loaded?.file.untagged ? undefined : loaded?.file);
    return this.loaded.get(realPath);
  }
}

/** Reports the numbered rows in a shell command's output. */
export function sawShell(command: string, output: string, registry: Registry): Promise<void> {
  const commands = commandsIn(command.slice(0, LIMITS.command)).map(({ words, folders }) => ({
    words,
    folder: folders.reduce((from, folder) => resolvePath(folder, from), registry.host.cwd),
  }));
  const files = commands.flatMap(({ words, folder }) =>
    words.slice(1).map((word) => (word.startsWith("~/") ? resolvePath(word, folder) : resolve(folder, word))),
  );
  return sawRows(output, { folders: [...new Set(commands.map(({ folder }) => folder))], files }, registry);
}

/** Reports the rows of Pi's `grep`, whose names are relative to the folder that it searched. */
export function sawGrep(path: string, output: string, registry: Registry): Promise<void> {
  const searched = resolvePath(path, registry.host.cwd);
  const folder = statSync(searched).isDirectory() ? searched : dirname(searched);
  const whole = output
    .split("\n")
    .filter((row) => !row.endsWith("... [truncated]") && (folder === searched || row.startsWith(basename(searched))));
  return sawRows(whole.join("\n"), { folders: [folder], files: [], gap: " " }, registry);
}

/** Reports a file that `write` has just written, and returns the notes of the guards that ask to see one. */
export async function sawWrite(
  path: string,
  content: string,
  registry: Registry,
  signal: AbortSignal,
): Promise<string[]> {
  const loaded = await new Files(registry).load(resolvePath(path, registry.host.cwd));
  if (loaded?.document.toString() !== content) return [];
  const file = { ...loaded, path };
  const { document } = file;
  const lines = mergeRanges([[1, document.lineCount]]);
  await registry.label({ file, lines, wrote: lines, headless: true });
  const empty = Document.parse("");
  const change = empty.replace([{ from: 0, to: 0, text: document.text }]);
  const write = { origin: "write", editor: "write", file: { ...file, document: empty }, change } as const;
  return (await registry.check(write, signal)).map(({ note }) => note);
}

async function sawRows(output: string, origin: Origin, registry: Registry): Promise<void> {
  const files = new Files(registry);
  const seen = new Map<TextFile, Range[]>();
  const disputed = new Set<TextFile>();
  const pathsOf = (name: string): string[] =>
    origin.folders.map((folder) => resolve(folder, name)).filter((path) => files.find(path));
  let heading: string[] = [];
  let unnamed: string[] | undefined;

  const rows = output.split("\n", LIMITS.rows);
  for (const [index, row] of rows.entries()) {
    const readings = readingsOfRow(row, origin.gap);
    // With --heading, a file's name stands alone above its rows, and a blank row ends them.
    const above = row && !/^\d+[:-]|^--$/.test(row) && /^\d+[:-]/.test(rows[index + 1] ?? "") ? pathsOf(row) : [];
    if (above.length > 0 || row === "") {
      heading = above;
      continue;
    }
    const named = readings.find(({ name }) => name !== undefined && pathsOf(name).length > 0);
    const reading = named ?? readings.find(({ name }) => name === undefined);
    // Bytes that did not decode are not the line's text, and no sign that it has other text.
    if (!reading || reading.text.includes("\uFFFD")) continue;
    if (!named) unnamed ??= origin.files.filter((path) => files.find(path));
    const candidates = new Set<TextFile>();
    for (const path of named ? pathsOf(named.name!) : [...heading, ...unnamed!]) {
      const file = await files.load(path);
      if (file) candidates.add(file);
    }
    const [file, another] = [...candidates].filter(({ document }) => holds(document, reading));
    if (!file) for (const candidate of candidates) disputed.add(candidate);
    else if (!another) (seen.get(file) ?? seen.set(file, []).get(file)!).push([reading.line, reading.line]);
  }
  for (const [file, lines] of seen)
    if (!disputed.has(file)) await registry.label({ file, lines: mergeRanges(lines), headless: true });
}

function holds(document: Document, { line, text }: NumberedRow): boolean {
  return (
    line <= document.lineCount &&
    document.line(line).trimEnd() === (line === 1 ? text.replace(/^\uFEFF/, "") : text).trimEnd()
  );
}
