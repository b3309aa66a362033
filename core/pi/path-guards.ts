import { realpath } from "node:fs/promises";
import { isAbsolute, relative } from "node:path";
import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import type { Place } from "../edit/load.ts";

/**
 * Guards written for Pi's tools watch `input.path` of calls to `edit`. They would never see our other editors, nor a
 * second file, so each such path is shown to them in a nested `edit` call that does nothing.
 */
export class PathGuards {
  private readonly probes = new WeakSet<object>();
  /** For each call that is asking now, the paths of its probes that the guards let through. */
  private readonly passed = new Map<string, Set<unknown>>();

  isProbe(raw: unknown): boolean {
    return this.probes.has(raw as object);
  }

  /** If this `edit` call is a probe, notes that it got past the guards. */
  answer(callId: string, args: { path?: unknown }): boolean {
    return this.passed.get(callId.slice(0, Math.max(0, callId.lastIndexOf("/"))))?.add(args.path) !== undefined;
  }

  /** Throws unless every path gets through. `shown` is one that the guards saw on the call itself. */
  async approve(places: readonly Place[], shown: unknown, callId: string, ctx: ExtensionToolContext): Promise<void> {
    const paths = new Set((await Promise.all(places.map((place) => namesOf(place, ctx.cwd)))).flat());
    const passed = new Set([shown]);
    this.passed.set(callId, passed);
    try {
      for (const path of paths) {
        if (passed.has(path)) continue;
        const probe = { path, edits: [], files: [] };
        this.probes.add(probe);
        const { result, isError } = await ctx.executeTool("edit", probe);
        if (passed.has(path) && !isError) continue;
        const reason = isError
          ? result.content.map((block) => (block.type === "text" ? block.text : "")).join(" ")
          : "no answer";
        throw new Error(`${path}: Pi's guards did not allow it: ${reason}`);
      }
    } finally {
      this.passed.delete(callId);
    }
  }
}

/** The path as sent and, if a link leads elsewhere, the file that would really change. */
async function namesOf({ path, absolutePath, realPath }: Place, cwd: string): Promise<string[]> {
  if (absolutePath === realPath) return [path];
  const real = relative(await realpath(cwd), realPath);
  if (real === relative(cwd, absolutePath)) return [path];
  return [path, real.startsWith("..") || isAbsolute(real) ? realPath : real];
}
