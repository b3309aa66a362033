import { realpathSync, statSync } from "node:fs";
import type { TextFile } from "../contract/shown.ts";
import { load } from "../edit/load.ts";
import type { Registry } from "../plugins/registry.ts";

/** What watching one call may cost. Lines beyond these are not seen. */
export const LIMITS = { rows: 2_500, lookups: 1_000, files: 200, bytes: 16 << 20, command: 16_384 };

/** The regular files among the paths asked for, within the limits. */
export class Files {
  private readonly realPaths = new Map<string, string | undefined>();
  private readonly loaded = new Map<string, TextFile | undefined>();
  private readonly registry: Registry;
  private room = LIMITS.bytes;

  constructor(registry: Registry) {
    this.registry = registry;
  }

  find(path: string): string | undefined {
    if (!this.realPaths.has(path) && this.realPaths.size < LIMITS.lookups) {
      this.realPaths.set(path, undefined);
      try {
        if (statSync(path, { throwIfNoEntry: false })?.isFile()) this.realPaths.set(path, realpathSync.native(path));
      } catch {
        // Most words and rows are no path at all.
      }
    }
    return this.realPaths.get(path);
  }

  async load(absolutePath: string): Promise<TextFile | undefined> {
    const realPath = this.find(absolutePath);
    if (!realPath || this.loaded.has(realPath) || this.loaded.size >= LIMITS.files)
      return realPath ? this.loaded.get(realPath) : undefined;
    const limit = Math.min(this.room, this.registry.setup.bounds.taggedBytes);
    const loaded = await load({ path: absolutePath, absolutePath, realPath }, limit, this.registry).catch(
      () => undefined,
    );
    this.room -= loaded?.bytes.length ?? 0;
    this.loaded.set(realPath, loaded?.file.untagged ? undefined : loaded?.file);
    return this.loaded.get(realPath);
  }
}
