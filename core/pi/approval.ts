import { realpath } from "node:fs/promises";
import { isAbsolute, relative } from "node:path";
import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { probeOf } from "../config/setup.ts";
import { type FilePath, resolvePath } from "../files/paths.ts";

/**
 * Hooks written for Pi's tools watch `input.path` of calls to `edit`. They would never see our other editors, nor a
 * second file, so each such path is shown to them in a nested `edit` call that does nothing.
 */
export class Approval {
  private readonly probes = new WeakSet<object>();
  /** For each call that is asking now, the path in its last probe that got past the hooks. */
  private readonly asking = new Map<string, { passed?: unknown }>();

  isProbe(raw: unknown): boolean {
    return this.probes.has(raw as object);
  }

  /** If this `edit` call is a probe, notes that it got past the hooks. Pi calls a nested call `PARENT/N`. */
  answer(callId: string, args: { path?: unknown }): boolean {
    const parent = /^(.*)\/\d+$/s.exec(callId)?.[1];
    const question = parent === undefined ? undefined : this.asking.get(parent);
    if (question) question.passed = args.path;
    return question !== undefined;
  }

  /** Throws unless every path gets through. `shown` is one that the hooks saw on the call itself. */
  async approve(places: readonly FilePath[], shown: unknown, callId: string, ctx: ExtensionToolContext): Promise<void> {
    const paths = new Set((await Promise.all(places.map((place) => namesOf(place, ctx.cwd)))).flat());
    for (const path of paths) {
      const objection = path === shown ? undefined : await this.ask(path, callId, ctx);
      if (objection !== undefined) throw new Error(`${path}: Pi's guards did not allow it: ${objection}`);
    }
  }

  private async ask(path: string, callId: string, ctx: ExtensionToolContext): Promise<string | undefined> {
    const probe = probeOf(path);
    const question: { passed?: unknown } = {};
    this.probes.add(probe);
    this.asking.set(callId, question);
    const { result, isError } = await ctx.executeTool("edit", probe).finally(() => this.asking.delete(callId));
    if (isError) return result.content.map((block) => (block.type === "text" ? block.text : "")).join(" ");
    const { passed } = question;
    if (typeof passed !== "string") return "no answer";
    // A hook may respell a path, as an absolute one say, and still mean the same file.
    return resolvePath(passed, ctx.cwd) === resolvePath(path, ctx.cwd) ? undefined : `they redirect it to ${passed}`;
  }
}

/** The path as sent and, if a link leads elsewhere, the file that would really change. */
async function namesOf({ path, absolutePath, realPath }: FilePath, cwd: string): Promise<string[]> {
  if (absolutePath === realPath) return [path];
  const real = relative(await realpath(cwd), realPath);
  if (real === relative(cwd, absolutePath)) return [path];
  return [path, real.startsWith("..") || isAbsolute(real) ? realPath : real];
}
