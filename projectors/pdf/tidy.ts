/** Drops what costs tokens and says nothing: dot leaders, trailing spaces and runs of blank lines. */
export function tidy(page: string): string {
  return (
    page
      .split(/\r?\n/)
      .map((line) => line.replace(/\.(?: {1,2}\.){3,}|\.{8,}/g, "…").trimEnd())
      .join("\n")
      // The strokes that stretch an Arabic word to fill its line.
      .replace(/\u0640{2,}/g, "")
      // A glyph that its font maps to no character comes out as a control code.
      .replace(/[^\P{Cc}\t\n]/gu, "\uFFFD")
      .replace(/\n{3,}/g, "\n\n")
      .replace(/^\n+/, "")
      .trimEnd()
  );
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
