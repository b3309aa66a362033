import {
  type EntryRenderer,
  getLanguageFromPath,
  highlightCode,
  keyHint,
  renderDiff,
  type Theme,
  type ToolRenderers,
} from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Editor } from "../../contract/writing.ts";
import { draftPaths } from "../../edit/arguments.ts";
import { type EditDetails, eventOf, type FileDetails, filesOf } from "../../edit/details.ts";
import { clip, count, listSome, printable } from "../../messages/words.ts";
import type { ReadDetails } from "../../read/result.ts";
import { textIn } from "../hooks/proxy-calls.ts";

const COLLAPSED_ROWS = 40;
const COLLAPSED_COLUMNS = 400;
/** Past this many files, a collapsed view names only some, and lists them in place of their diffs. */
const FEW_FILES = 5;
const LISTED_FILES = 10;
const PHRASE_COLUMNS = 80;

/** Pi's own rendering, with its links and highlighting, given only text that is safe to draw. */
export function readRenderers(stock: ToolRenderers): ToolRenderers {
  return {
    renderCall(args, theme, context) {
      const { selector, ranges, offset, limit, find } = Object(args);
      const path = pathIn(args);
      if (typeof path === "string" && !selector && !ranges && !find && !path.includes("://")) {
        const window = { offset: Number(offset) || undefined, limit: Number(limit) || undefined };
        return stock.renderCall!({ path: oneLine(path), ...window }, theme, context);
      }
      const window = offset || limit ? `${offset || 1}${limit ? `+${limit}` : "-"}` : "";
      const parts = [selector, ranges, window].filter(Boolean).map((part) => `:${part}`);
      const phrase = theme.fg("accent", `"${oneLine(clip(String(find), PHRASE_COLUMNS))}"`);
      const verb = find ? `${toolName("search", theme)} ${phrase} in` : toolName("read", theme);
      return new Text(`${verb} ${names([path], theme)}${theme.fg("warning", oneLine(parts.join("")))}`, 0, 0);
    },
    renderResult({ content, details }, options, theme, context) {
      const { kind, lines, summary, repeats } = (details ?? {}) as Partial<ReadDetails>;
      const facts = [summary, repeats && `${count(repeats, "line")} left out, which the model already has`].filter(
        Boolean,
      );
      if (facts.length > 0 && !options.expanded && !context.isError)
        return new Text(theme.fg("muted", oneLine(clip(facts.join(". "), COLLAPSED_COLUMNS))), 0, 0);
      const safe = content.map((block) => (block.type === "text" ? { ...block, text: printable(block.text) } : block));
      const text = textIn(safe);
      // The path says nothing of a projection's language.
      if (kind === "text" && options.expanded && text) {
        const language = getLanguageFromPath(String(pathIn(context.args)).replace(/:[^./\\]*$/, ""));
        return new Text(highlight(text, lines?.shown ?? 0, language, theme), 0, 0);
      }
      // Progress shows in a collapsed view too.
      const view = { ...options, expanded: options.expanded || options.isPartial };
      return stock.renderResult!({ content: safe, details }, view, theme, { ...context, args: {} });
    },
  };
}

/** `draftOf` gives what a running call would write, if that is known before it has any result. */
export function editRenderers(editor: Editor, draftOf?: (callId: string) => EditDetails | undefined): ToolRenderers {
  return {
    renderShell: "default",
    renderCall(args, theme, context) {
      const heading = title(editor.tool.name, draftPaths(editor, args), context?.expanded, theme);
      const draft = context?.isPartial ? draftOf?.(context.toolCallId) : undefined;
      const rows = draft ? diffRows(draft, context.expanded, theme) : [];
      return new Text([heading, ...rows].join("\n"), 0, 0);
    },
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      const written = details as EditDetails | undefined;
      if (!isError && written?.diff !== undefined) return new Text(diffRows(written, expanded, theme).join("\n"), 0, 0);
      const text = textIn(content);
      const paint = (rows: string): string =>
        rows.replace(/.+/g, (row) => theme.fg(isError ? "error" : "toolOutput", row));
      return new Text(["", ...fold(text, expanded ? Infinity : COLLAPSED_ROWS, paint, theme)].join("\n"), 0, 0);
    },
  };
}

export const UNDO_ENTRY = "pi-splice-undo";

/** A custom entry in Pi's conversation file, which the user sees and the model does not. */
export interface UndoEntry {
  readonly version: 1;
  readonly command: string;
  readonly details: EditDetails;
}

export const renderUndo: EntryRenderer<UndoEntry> = ({ data }, { expanded }, theme) => {
  if (data?.version !== 1) return undefined;
  const paths = data.details.files.map(({ path }) => path);
  const rows = [title(data.command, paths, expanded, theme), ...diffRows(data.details, expanded, theme)];
  return new Text(rows.join("\n"), 1, 0);
};

/** Files share the rows of a collapsed view, and only their diffs are cut. */
function diffRows(details: EditDetails, expanded: boolean, theme: Theme): string[] {
  // A result of Pi's own `edit`, from before the install or from another model, has only the diff.
  const files = details.files?.length ? filesOf(details) : [{ path: "", diff: details.diff, patch: "", notes: [] }];
  if (!expanded && files.length > FEW_FILES) return ["", ...listRows(files, theme)];
  const diffs = files.map(shownDiff);
  const fits = diffs.join("\n").split("\n", COLLAPSED_ROWS + 1).length <= COLLAPSED_ROWS;
  const room = expanded ? Infinity : Math.floor(COLLAPSED_ROWS / (fits ? 1 : files.length));
  return files.flatMap((file, index) => {
    const heading = [files.length > 1 && theme.fg("accent", oneLine(file.path)), eventIn(file, theme)].filter(Boolean);
    const diff = diffs[index] ? fold(diffs[index], room, renderDiff, theme) : [];
    return ["", ...(heading.length > 0 ? [heading.join(" ")] : []), ...diff, ...noteRows(file, theme)];
  });
}

/** A row for each of the first files, with those that have more to tell before the rest. */
function listRows(files: readonly FileDetails[], theme: Theme): string[] {
  const weightOf = ({ event, notes }: FileDetails): number => (event ? 2 : 0) + (notes.length > 0 ? 1 : 0);
  const listed = files.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, LISTED_FILES);
  const rows = listed.flatMap((file) => {
    const diff = shownDiff(file);
    const [added, removed] = [/(^|\n)\+/g, /(^|\n)-/g].map((sign) => diff.match(sign)?.length);
    const row = [
      theme.fg("accent", oneLine(file.path)),
      added && theme.fg("toolDiffAdded", `+${added}`),
      removed && theme.fg("toolDiffRemoved", `-${removed}`),
      eventIn(file, theme),
    ];
    return [row.filter(Boolean).join(" "), ...noteRows(file, theme)];
  });
  const rest = files.length - listed.length;
  return [...rows, hint(rest > 0 ? `${count(rest, "more file")} and the diffs` : "the diffs", theme)];
}

function shownDiff({ diff, pieces = [] }: FileDetails): string {
  return pieces.flatMap(({ name, diff }) => (diff ? [`[${name}]`, diff] : `[${name}]`)).join("\n") || diff;
}

const eventIn = (file: FileDetails, theme: Theme): string =>
  file.event ? theme.fg("muted", oneLine(eventOf(file))) : "";

const noteRows = ({ notes }: FileDetails, theme: Theme): string[] =>
  notes.map((note) => theme.fg("warning", printable(note)));

function pathIn(args: unknown): unknown {
  const { path, file_path, filePath } = Object(args);
  return path || file_path || filePath;
}

/**
 * Colours the `shown` rows under the header as code. Their numbers are kept from the highlighter, which they mislead,
 * and get a column of their own, since not every row has one.
 */
function highlight(text: string, shown: number, language: string | undefined, theme: Theme): string {
  const rows = text.replaceAll("\t", "   ").split("\n");
  // A raw read has neither.
  const header = rows.splice(0, /^\[.*\n *\d+:/.test(text) ? 1 : 0);
  const numbers = rows.slice(0, shown).map((row) => (header.length > 0 && /^ *\d+:/.exec(row)?.[0]) || "");
  const width = numbers.reduce((most, { length }) => Math.max(most, length), 0);
  const plain = numbers.map((number, index) => rows[index]!.slice(number.length));
  const code = language ? highlightCode(plain.join("\n"), language) : plain.map((row) => theme.fg("toolOutput", row));
  const muted = (row: string): string => theme.fg("muted", row);
  const coloured = numbers.map((number, index) => muted(number.padStart(width)) + (code[index] ?? ""));
  return ["", ...header.map(muted), ...coloured, ...rows.slice(shown).map(muted)].join("\n");
}

function title(tool: string, paths: readonly string[], expanded: boolean, theme: Theme): string {
  return `${toolName(tool, theme)} ${names(paths, theme, expanded ? Infinity : FEW_FILES)}`;
}

const toolName = (tool: string, theme: Theme): string => theme.fg("toolTitle", theme.bold(tool));

function names(paths: readonly unknown[], theme: Theme, most = Infinity): string {
  const known = paths.filter((path) => typeof path === "string");
  return theme.fg("accent", oneLine(listSome(known, most)) || "...");
}

/** A newline in a name or a phrase would pass for a row of ours. */
const oneLine = (text: string): string => printable(text).replaceAll("\n", "␊");

/** Paints as many rows of a text as there is room for. Those are clipped too, as one minified line would fill many screens. */
function fold(text: string, room: number, paint: (rows: string) => string, theme: Theme): string[] {
  if (room === Infinity) return [paint(printable(text))];
  const rows = text.split("\n");
  const shown = rows.slice(0, room).map((row) => clip(row, COLLAPSED_COLUMNS));
  const rest = rows.length > room ? [hint(count(rows.length - room, "more line"), theme)] : [];
  return [paint(printable(shown.join("\n"))), ...rest];
}

function hint(hidden: string, theme: Theme): string {
  return `${theme.fg("muted", `... (${hidden},`)} ${keyHint("app.tools.expand", "to expand")}${theme.fg("muted", ")")}`;
}
