import { keyHint, renderDiff, type Theme, type ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Editor } from "../contract/writing.ts";
import { prepareArguments } from "../edit/conform.ts";
import type { EditDetails } from "../edit/outcome.ts";
import { printable } from "../text/words.ts";

const COLLAPSED_ROWS = 40;

export const readRenderers: ToolRenderers = {
  renderCall(args, theme) {
    const { path, selector, ranges, offset, limit } = (args ?? {}) as Record<string, unknown>;
    const window = offset || limit ? `${offset || 1}${limit ? `+${limit}` : "-"}` : "";
    const parts = [selector, ranges, window].filter(Boolean).map((part) => `:${part}`);
    return new Text(title("read", [path], theme) + theme.fg("warning", printable(parts.join(""))), 0, 0);
  },
  renderResult({ content }, { expanded, isPartial }, theme, { isError }) {
    if (!expanded && !isError && !isPartial) return new Text("", 0, 0);
    return collapse(textRows(content, isError, theme), expanded, theme);
  },
};

export function editRenderers(editor: Editor): ToolRenderers {
  return {
    renderShell: "default",
    renderCall: (args, theme) => new Text(title(editor.tool.name, pathsIn(args, editor), theme), 0, 0),
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      const files = isError ? undefined : (details as EditDetails | undefined)?.files;
      const rows = files?.flatMap(({ path, diff, notes }) => [
        ...(files.length > 1 ? [theme.fg("accent", printable(path))] : []),
        ...renderDiff(printable(diff)).split("\n"),
        ...notes.map((note) => theme.fg("warning", printable(note))),
      ]);
      return collapse(rows ?? textRows(content, isError, theme), expanded, theme);
    },
  };
}

/** The arguments may be half streamed, or wrong, so the usual keys are tried before the editor is asked. */
function pathsIn(args: unknown, editor: Editor): readonly unknown[] {
  const { path, files } = (args ?? {}) as { path?: unknown; files?: unknown };
  const usual = [path, ...[files].flat().map((file) => (file as { path?: unknown })?.path)].filter(Boolean);
  try {
    return usual.length > 0 ? usual : editor.paths(prepareArguments(editor, args));
  } catch {
    return [];
  }
}

function title(tool: string, paths: readonly unknown[], theme: Theme): string {
  const names = [...new Set(paths.filter((path) => typeof path === "string"))];
  return `${theme.fg("toolTitle", theme.bold(tool))} ${theme.fg("accent", printable(names.join(", ")) || "...")}`;
}

function textRows(content: readonly { type: string; text?: string }[], isError: boolean, theme: Theme): string[] {
  const text = printable(content.map((block) => block.text ?? "").join("\n"));
  return text.split("\n").map((row) => theme.fg(isError ? "error" : "toolOutput", row));
}

function collapse(rows: readonly string[], expanded: boolean, theme: Theme): Text {
  const hidden = expanded ? 0 : rows.length - COLLAPSED_ROWS;
  const more = `${theme.fg("muted", `... (${hidden} more lines,`)} ${keyHint("app.tools.expand", "to expand")}${theme.fg("muted", ")")}`;
  return new Text(["", ...(hidden > 0 ? [...rows.slice(0, COLLAPSED_ROWS), more] : rows)].join("\n"), 0, 0);
}
