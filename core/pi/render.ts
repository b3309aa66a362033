import { keyHint, renderDiff, type Theme, type ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Editor } from "../contract/writing.ts";
import { draftPaths } from "../edit/arguments.ts";
import type { EditDetails } from "../edit/details.ts";
import type { ReadDetails } from "../read/result.ts";
import { clip, printable } from "../text/words.ts";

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
      // Pi picks the language by the path, which says nothing of a projection's.
      const args = (details as ReadDetails | undefined)?.kind === "text" ? context.args : {};
      // Progress shows in a collapsed view too.
      const view = { ...options, expanded: options.expanded || options.isPartial };
      return stock.renderResult!({ content: safe, details }, view, theme, { ...context, args });
    },
  };
}

export function editRenderers(editor: Editor): ToolRenderers {
  return {
    renderShell: "default",
    renderCall: (args, theme) => new Text(title(editor.tool.name, draftPaths(editor, args), theme), 0, 0),
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      const { diff, files = [] } = (details ?? {}) as Partial<EditDetails>;
      if (isError || diff === undefined) {
        const text = printable(content.map((block) => (block.type === "text" ? block.text : "")).join("\n"));
        return collapse(
          text.split("\n").map((row) => theme.fg(isError ? "error" : "toolOutput", row)),
          expanded,
          theme,
        );
      }
      // A result of Pi's own `edit`, from before the install or from another model, has only the diff.
      const rows = (files.length > 0 ? files : [{ path: "", diff, notes: [] }]).flatMap(({ path, diff, notes }) => [
        ...(files.length > 1 ? [theme.fg("accent", printable(path))] : []),
        ...renderDiff(printable(expanded ? diff : clipRows(diff))).split("\n"),
        ...notes.map((note) => theme.fg("warning", printable(note))),
      ]);
      return collapse(rows, expanded, theme);
    },
  };
}

function title(tool: string, paths: readonly unknown[], theme: Theme): string {
  const names = [...new Set(paths.filter((path) => typeof path === "string"))];
  return `${theme.fg("toolTitle", theme.bold(tool))} ${theme.fg("accent", printable(names.join(", ")) || "...")}`;
}

/** One minified line would fill many screens. */
function clipRows(text: string): string {
  return text.replace(/[^\n]+/g, (row) => clip(row, COLLAPSED_COLUMNS));
}

function collapse(rows: readonly string[], expanded: boolean, theme: Theme): Text {
  const hidden = expanded ? 0 : rows.length - COLLAPSED_ROWS;
  const more = `${theme.fg("muted", `... (${hidden} more lines,`)} ${keyHint("app.tools.expand", "to expand")}${theme.fg("muted", ")")}`;
  return new Text(["", ...(hidden > 0 ? [...rows.slice(0, COLLAPSED_ROWS), more] : rows)].join("\n"), 0, 0);
}
