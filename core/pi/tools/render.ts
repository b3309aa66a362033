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
import { type EditDetails, eventOf, filesOf } from "../../edit/details.ts";
import { clip, printable } from "../../messages/words.ts";
import type { ReadDetails } from "../../read/result.ts";

const COLLAPSED_ROWS = 40;
const COLLAPSED_COLUMNS = 400;

/** Pi's own look, with its links and highlighting, given only text that is safe to draw. */
export function readRenderers(stock: ToolRenderers): ToolRenderers {
  return {
    renderCall(args, theme, context) {
      const { path, selector, ranges, offset, limit } = (args ?? {}) as Record<string, unknown>;
      if (typeof path === "string" && !selector && !ranges && !path.includes("://")) {
        const window = { offset: Number(offset) || undefined, limit: Number(limit) || undefined };
        return stock.renderCall!({ path: printable(path), ...window }, theme, context);
      }
      const window = offset || limit ? `${offset || 1}${limit ? `+${limit}` : "-"}` : "";
      const parts = [selector, ranges, window].filter(Boolean).map((part) => `:${part}`);
      return new Text(title("read", [path], theme) + theme.fg("warning", printable(parts.join(""))), 0, 0);
    },
    renderResult({ content, details }, options, theme, context) {
      const safe = content.map((block) => (block.type === "text" ? { ...block, text: printable(block.text) } : block));
      // The path says nothing of a projection's language.
      const { kind, lines } = (details ?? {}) as Partial<ReadDetails>;
      const language =
        kind === "text" && getLanguageFromPath(String(Object(context.args).path).replace(/:[^./\\]*$/, ""));
      if (language && options.expanded && safe.length > 0) {
        const text = safe.map((block) => (block.type === "text" ? block.text : "")).join("\n");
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
      const heading = title(editor.tool.name, draftPaths(editor, args), theme);
      const draft = context?.isPartial ? draftOf?.(context.toolCallId) : undefined;
      const rows = draft ? collapse(diffRows(draft, context.expanded, theme), context.expanded, theme) : [];
      return new Text([heading, ...rows].join("\n"), 0, 0);
    },
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      const texts = content.map((block) => (block.type === "text" ? block.text : ""));
      const written = details as EditDetails | undefined;
      const rows =
        isError || written?.diff === undefined
          ? printable(texts.join("\n"))
              .split("\n")
              .map((row) => theme.fg(isError ? "error" : "toolOutput", row))
          : diffRows(written, expanded, theme);
      return new Text(collapse(rows, expanded, theme).join("\n"), 0, 0);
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
  const rows = collapse(diffRows(data.details, expanded, theme), expanded, theme);
  return new Text([title(data.command, paths, theme), ...rows].join("\n"), 1, 0);
};

function diffRows(details: EditDetails, expanded: boolean, theme: Theme): string[] {
  const [{ diff }, files] = [details, filesOf(details)];
  // A result of Pi's own `edit`, from before the install or from another model, has only the diff.
  return (files.length > 0 ? files : [{ path: "", diff, notes: [] }]).flatMap(({ path, diff, notes, ...file }) => [
    ...(files.length > 1 ? [theme.fg("accent", printable(path))] : []),
    ...(eventOf(file) ? [theme.fg("muted", printable(eventOf(file)))] : []),
    ...(diff ? renderDiff(printable(expanded ? diff : clipRows(diff))).split("\n") : []),
    ...notes.map((note) => theme.fg("warning", printable(note))),
  ]);
}

/** Colours the `shown` rows under the header as code. Their numbers are kept from the highlighter, which they mislead. */
function highlight(text: string, shown: number, language: string, theme: Theme): string {
  const [header = "", ...rows] = text.replaceAll("\t", "   ").split("\n");
  const numbers = rows.slice(0, shown).map((row) => /^ *\d+:/.exec(row)?.[0] ?? "");
  const code = highlightCode(numbers.map((number, index) => rows[index]!.slice(number.length)).join("\n"), language);
  const coloured = numbers.map((number, index) => theme.fg("muted", number) + (code[index] ?? ""));
  const muted = (row: string): string => theme.fg("muted", row);
  return ["", muted(header), ...coloured, ...rows.slice(shown).map(muted)].join("\n");
}

function title(tool: string, paths: readonly unknown[], theme: Theme): string {
  const names = [...new Set(paths.filter((path) => typeof path === "string"))];
  return `${theme.fg("toolTitle", theme.bold(tool))} ${theme.fg("accent", printable(names.join(", ")) || "...")}`;
}

/** One minified line would fill many screens. */
function clipRows(text: string): string {
  return text.replace(/[^\n]+/g, (row) => clip(row, COLLAPSED_COLUMNS));
}

function collapse(rows: readonly string[], expanded: boolean, theme: Theme): string[] {
  const hidden = expanded ? 0 : rows.length - COLLAPSED_ROWS;
  const more = `${theme.fg("muted", `... (${hidden} more lines,`)} ${keyHint("app.tools.expand", "to expand")}${theme.fg("muted", ")")}`;
  return ["", ...(hidden > 0 ? [...rows.slice(0, COLLAPSED_ROWS), more] : rows)];
}
