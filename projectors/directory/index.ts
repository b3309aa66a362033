import { lazy, type Options, type Projector } from "../../core/api.ts";
import type { DirectoryBounds } from "./listing.ts";

const loadListing = lazy(() => import("./listing.ts"));

/** Lists a folder: subfolders first, then files with their sizes and links with their targets. */
export function directory(options?: Options<DirectoryBounds>): Projector<DirectoryBounds> {
  return {
    name: "directory",
    api: 1,
    summary: "folders",
    match: { directory: true },
    parts: { pattern: /^from=\d+$/, forms: "outline, symbol=NAME, from=ENTRY" },
    bounds: { inputBytes: Infinity, outputBytes: 2 << 20, timeoutMs: 30_000, entries: 500, inProcessEntries: 10_000 },
    options,
    async project(input, context) {
      const { default: list } = await loadListing();
      const listing = await list(input, input.bounds.inProcessEntries);
      return listing ?? context.isolate(new URL("./listing.ts", import.meta.url));
    },
  };
}
