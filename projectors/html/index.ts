import type { Options, Projector } from "../../core/api.ts";
import type { HtmlBounds } from "./bounds.ts";

export interface HtmlOptions extends Options<HtmlBounds> {
  /**
   * With `source`, a local page reads as tagged text unless `full` is asked for. That suits web projects.
   * With `markdown`, even a template or a fragment is converted.
   */
  readonly local?: "markdown" | "source";
}

/** Shows a web page's title and main content, or all of its text, as Markdown. */
export function html(options?: HtmlOptions): Projector<HtmlBounds> {
  return {
    name: "html",
    api: 1,
    summary: "HTML (source to edit)",
    match: { extensions: [".html", ".htm", ".xhtml"], mediaTypes: ["text/html", "application/xhtml+xml"] },
    parts: { pattern: /^full(=\d+)?$/, forms: "full, source" },
    editable: true,
    bounds: {
      inputBytes: 16 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      depth: 256,
      mainContentElements: 8_000,
      mainContentDepth: 64,
    },
    options,
    optionSchemas: { local: { enum: ["markdown", "source"] } },
    lends: new URL("./lend.ts", import.meta.url),
    project(input, context) {
      if (options?.local === "source" && input.localPath && !input.part) return undefined;
      return context.isolate(new URL("./project.ts", import.meta.url), options?.local);
    },
  };
}
