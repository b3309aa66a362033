import { loadIgnoreRules, type Options, type Projector } from "../../core/api.ts";
import type { HtmlBounds } from "./bounds.ts";

export interface HtmlOptions extends Options<HtmlBounds> {
  /**
   * What a local page reads as when no part is asked for. By default a project's own page, a template and a fragment
   * are `source`, and any other page is `markdown`.
   */
  readonly local?: "markdown" | "source";
}

const AS_SOURCE = { lines: [[1, Infinity]], kind: 'source; selector "view" gives Markdown' } as const;

/** Shows a web page's title and main content, or all of its text, as Markdown. */
export function html(options?: HtmlOptions): Projector<HtmlBounds> {
  return {
    name: "html",
    api: 1,
    summary: "HTML (source to edit)",
    match: { extensions: [".html", ".htm", ".xhtml"], mediaTypes: ["text/html", "application/xhtml+xml"] },
    parts: {
      // An id may go without its # if it cannot pass for lines, or for a part of core's. Core takes any lines off the end.
      pattern: /^#(?!.*:\d[\d ,+@-]*$).|^(?!(raw|source|[\d,+@-]+)$)[^\s:]+$/,
      forms: "view, full, outline, #ID, source",
    },
    editable: true,
    bounds: {
      inputBytes: 16 << 20,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      depth: 256,
      mainContentElements: 8_000,
      mainContentDepth: 64,
      outlineBytes: 10 << 10,
    },
    options,
    optionSchemas: { local: { enum: ["markdown", "source"] } },
    lends: new URL("./lend.ts", import.meta.url),
    async project({ localPath, part, wantsView }, context) {
      const local = options?.local;
      const mayBeSource = localPath && !part && !wantsView;
      if (mayBeSource && (local ? local === "source" : (await loadIgnoreRules()).isProjectFile(localPath)))
        return AS_SOURCE;
      return context.isolate(new URL("./project.ts", import.meta.url), local);
    },
  };
}
