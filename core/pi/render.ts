import {
  type ExtensionContext,
  keyHint,
  renderDiff,
  type Theme,
  type ToolRenderers,
} from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import type { Editor } from "../contract/writing.ts";
import type { EditDetails } from "../edit/outcome.ts";

const COLLAPSED_ROWS = 40;

/** Shows control characters as pictures, so that no file, path or error can send the terminal a command. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, (character) =>
    character < " " ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : "\uFFFD",
  );
}

/** Shows the user a message that the model does not get. */
export function tell(ctx: ExtensionContext, message: string, level: "info" | "warning"): void {
  if (ctx.hasUI) ctx.ui.notify(printable(message), level);
  else console.error(printable(message));
}

function title(tool: string, paths: readonly unknown[], theme: Theme): string {
  const names = [...new Set(paths.filter((path) => typeof path === "string"))];
  return `${theme.fg("toolTitle", theme.bold(tool))} ${theme.fg("accent", printable(names.join(", ")) || "...")}`;
}

function textOf(content: readonly { type: string; text?: string }[]): string {
  return printable(content.map((block) => block.text ?? "").join("\n"));
}

function collapse(rows: readonly string[], expanded: boolean, theme: Theme): Text {
  const hidden = expanded ? 0 : rows.length - COLLAPSED_ROWS;
  const more = `${theme.fg("muted", `... (${hidden} more lines,`)} ${keyHint("app.tools.expand", "to expand")}${theme.fg("muted", ")")}`;
  return new Text(["", ...(hidden > 0 ? [...rows.slice(0, COLLAPSED_ROWS), more] : rows)].join("\n"), 0, 0);
}

export const readRenderers: ToolRenderers = {
  renderCall(args, theme) {
    const { path, selector, ranges, offset, limit } = (args ?? {}) as Record<string, unknown>;
    const window = offset || limit ? `${offset || 1}${limit ? `+${limit}` : "-"}` : "";
    const parts = [selector, ranges, window].filter(Boolean).map((part) => `:${part}`);
    return new Text(title("read", [path], theme) + theme.fg("warning", printable(parts.join(""))), 0, 0);
  },
  renderResult({ content }, { expanded, isPartial }, theme, { isError }) {
    if (!expanded && !isError && !isPartial) return new Text("", 0, 0);
    return collapse(
      textOf(content)
        .split("\n")
        .map((row) => theme.fg(isError ? "error" : "toolOutput", row)),
      expanded,
      theme,
    );
  },
};

export function editRenderers(editor: Editor): ToolRenderers {
  return {
    renderShell: "default",
    renderCall(args, theme) {
      const { path, files } = (args ?? {}) as { path?: unknown; files?: unknown };
      return new Text(
        title(editor.tool.name, [path, ...[files].flat().map((file) => (file as { path?: unknown })?.path)], theme),
        0,
        0,
      );
    },
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      const files = (details as EditDetails | undefined)?.files;
      if (isError || !files)
        return collapse(
          textOf(content)
            .split("\n")
            .map((row) => theme.fg(isError ? "error" : "toolOutput", row)),
          expanded,
          theme,
        );
      const rows = files.flatMap(({ path, diff, notes }) => [
        ...(files.length > 1 ? [theme.fg("accent", printable(path))] : []),
        ...renderDiff(printable(diff)).split("\n"),
        ...notes.map((note) => theme.fg("warning", printable(note))),
      ]);
      return collapse(rows, expanded, theme);
    },
  };
}
