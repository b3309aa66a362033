import { lazy, type Options, type Projector, type ReadBounds } from "../../core/api.ts";

export interface DirectoryBounds extends ReadBounds {
  /** Entries shown by one call. */
  readonly entries: number;
  /** A larger folder is sorted in a child process, where that cannot stall Pi. */
  readonly inProcessEntries: number;
}

const loadListing = lazy(() => import("./listing.ts"));

/** Lists a folder: subfolders first, then files with their sizes and links with their targets. */
export function directory(options?: Options<DirectoryBounds>): Projector<DirectoryBounds> {
  return {
    name: "directory",
    api: 1,
    summary: "folders",
    match: { directory: true },
    parts: { pattern: /^from=\d+$/, forms: "from=ENTRY" },
    bounds: { inputBytes: Infinity, outputBytes: 2 << 20, timeoutMs: 30_000, entries: 500, inProcessEntries: 10_000 },
    options,
    async project(input, context) {
      const { default: list } = await loadListing();
      const listing = await list(input, input.bounds.inProcessEntries);
      return listing ?? context.isolate(new URL("./listing.ts", import.meta.url));
    },
  };
}
