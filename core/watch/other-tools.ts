// Lines and numbers that the model got through other tools. Lines count as seen only where the disk agrees.
import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { TextFile } from "../contract/shown.ts";
import { expandPath, resolvePath } from "../files/paths.ts";
import type { Registry } from "../plugins/registry.ts";
import { Document } from "../text/document.ts";
import { mergeRanges, type Range, subtractRanges } from "../text/ranges.ts";
import { Files, LIMITS } from "./files.ts";
import { mentionsIn, type Pipeline } from "./mentions.ts";
import { nameFinder } from "./names.ts";
import { type NumberedRow, parsesOfRow } from "./numbered-rows.ts";
import { commandsIn, renumbers } from "./shell.ts";

/** A row that may be numbered. Most output has none, and then costs nothing more. */
const NUMBERED = /^[ >]{0,8}\d+[:\t-]|[:-]\d+[:-]/m;

/** A path with a line number after it, or on a row of its own above a linter's. */
const PLACED = /(?<![^\s"'(])[^\s"'()]+\.\w+(?=[:(]\d|", line \d|\n +\d+:\d)/g;

/** Where the rows of some output may come from. */
interface Origin {
  /** The folders that a row's name may be relative to. */
  readonly folders: readonly string[];
  /** The files that a row with no name may be of. */
  readonly files: readonly string[];
  readonly gap?: string;
  readonly pipelines?: readonly Pipeline[];
}

/** As a shell's programs take a name. On Windows, Git Bash prints `/c/x`. */
function pathFrom(folder: string, name: string): string {
  return expandPath(name.startsWith("file:") ? `./${name}` : name, folder);
}

/** Reports the numbers in a shell command and in its output. */
export function sawShell(
  command: string,
  output: string,
  registry: Registry,
  shell?: "bash" | "powershell",
): Promise<void> {
  const commands = commandsIn(command.slice(0, LIMITS.command), shell).map(({ folders, ...rest }) => ({
    ...rest,
    folder: folders.reduce((from, folder) => resolvePath(folder, from), registry.host.cwd),
  }));
  const files = commands.flatMap(({ words, folder }) => words.slice(1).map((word) => pathFrom(folder, word)));
  const pipelines = [...Map.groupBy(commands, ({ pipeline }) => pipeline).values()].map((parts) => ({
    text: parts.flatMap(({ words }) => words).join(" "),
    renumbers: renumbers(parts),
  }));
  return sawOutput(output, { folders: [...new Set(commands.map(({ folder }) => folder))], files, pipelines }, registry);
}

/** Reports the numbers that any other tool was sent or gave, such as a language server's. Its rows are not trusted. */
export function sawTool(input: unknown, output: string, registry: Registry): Promise<void> {
  const pipelines = [{ text: String(JSON.stringify(input)).slice(0, LIMITS.command) }];
  return sawMentions(
    output,
    { folders: [registry.host.cwd], files: [], pipelines },
    new Files(registry),
    new Map(),
    registry,
  );
}

/** Reports the rows of Pi's `grep`, whose names are relative to the folder that it searched. */
export function sawGrep(path: string, output: string, registry: Registry): Promise<void> {
  const searched = resolvePath(path, registry.host.cwd);
  const folder = statSync(searched).isDirectory() ? searched : dirname(searched);
  const rows = output.split("\n").filter((row) => folder === searched || row.startsWith(basename(searched)));
  return sawOutput(rows.join("\n"), { folders: [folder], files: [], gap: " " }, registry);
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

async function sawOutput(output: string, origin: Origin, registry: Registry): Promise<void> {
  const files = new Files(registry);
  const seen = NUMBERED.test(output) ? await linesIn(output, origin, files) : new Map<TextFile, Range[]>();
  for (const [file, lines] of seen) await registry.label({ file, lines, headless: true });
  await sawMentions(output, origin, files, seen, registry);
}

/** For the files that the model has been shown, and those that the command names or the output gives a place in. */
async function sawMentions(
  output: string,
  { folders, files: operands, pipelines = [] }: Origin,
  files: Files,
  seen: ReadonlyMap<TextFile, Range[]>,
  registry: Registry,
): Promise<void> {
  const recall = await registry.recall();
  if (!recall) return;
  const resolve = (name: string): string[] => folders.flatMap((folder) => files.find(pathFrom(folder, name)) ?? []);
  const rows = stripVTControlCharacters(output).split(/\r?\n/, LIMITS.rows);
  const placed = new Set(rows.join("\n").match(PLACED));
  const named = [...[...placed].flatMap(resolve), ...operands.flatMap((path) => files.find(path) ?? [])];
  const watched = [...new Set([...recall.files, ...named])];
  const namesIn = nameFinder(watched, `${pipelines.map(({ text }) => text)}\n${output}`, registry.host.cwd, resolve);
  if (!namesIn) return;
  for (const [realPath, mention] of mentionsIn(pipelines, rows, namesIn)) {
    const file = mention.isEmpty ? undefined : await files.load(realPath);
    if (!file) continue;
    const { misnumbered = [], ...numbers } = mention.against(file, output.replaceAll("\r\n", "\n"));
    const [cited, suggested] = [numbers.cited, numbers.suggested].map((lines) =>
      subtractRanges(lines!, seen.get(file) ?? []),
    );
    if (cited!.length + suggested!.length + misnumbered.length > 0)
      await registry.label({ file, lines: [], headless: true, cited, suggested, misnumbered });
  }
}

/** The lines of each file that numbered rows show. If one row for a file disagrees with it, none counts. */
async function linesIn(output: string, origin: Origin, files: Files): Promise<Map<TextFile, Range[]>> {
  const seen = new Map<TextFile, Range[]>();
  const disputed = new Set<TextFile>();
  const pathsOf = (name: string): string[] =>
    origin.folders.map((folder) => pathFrom(folder, name)).filter((path) => files.find(path));
  let heading: string[] = [];
  let unnamed: string[] | undefined;

  const rows = output.split("\n", LIMITS.rows);
  for (const [index, row] of rows.entries()) {
    const parses = parsesOfRow(row, origin.gap);
    // With --heading, a file's name stands alone above its rows, and a blank row ends them.
    const above = row && !/^\d+[:-]|^--$/.test(row) && /^\d+[:-]/.test(rows[index + 1] ?? "") ? pathsOf(row) : [];
    if (above.length > 0 || row === "") {
      heading = above;
      continue;
    }
    const named = parses.find(({ name }) => name !== undefined && pathsOf(name).length > 0);
    const parse = named ?? parses.find(({ name }) => name === undefined);
    // Bytes that did not decode, or a row that grep cut, are not the line's text, and no sign that it has other text.
    if (!parse || parse.text.includes("\uFFFD") || row.endsWith("... [truncated]")) continue;
    if (!named) unnamed ??= origin.files.filter((path) => files.find(path));
    const candidates = new Set<TextFile>();
    for (const path of named ? pathsOf(named.name!) : [...heading, ...unnamed!]) {
      const file = await files.load(path);
      if (file) candidates.add(file);
    }
    const [file, another] = [...candidates].filter(({ document }) => holds(document, parse));
    if (!file) for (const candidate of candidates) disputed.add(candidate);
    else if (!another) (seen.get(file) ?? seen.set(file, []).get(file)!).push([parse.line, parse.line]);
  }
  return new Map(
    [...seen].flatMap(([file, lines]) => (disputed.has(file) ? [] : [[file, mergeRanges(lines)] as const])),
  );
}

function holds(document: Document, { line, text }: NumberedRow): boolean {
  return (
    line <= document.lineCount &&
    document.line(line).trimEnd() === (line === 1 ? text.replace(/^\uFEFF/, "") : text).trimEnd()
  );
}
