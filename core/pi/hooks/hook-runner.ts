import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import type { EditDetails } from "../../edit/details.ts";
import { messageOf } from "../../messages/words.ts";
import type { HookInput } from "./hook-input.ts";
import { type ProxyCalls, reasonOf, resultOf, type ToolResult } from "./proxy-calls.ts";

/** A proxy call that got past the `tool_call` hooks, and waits for the write. */
interface Held {
  readonly path: string;
  /** The index of its file in the call. */
  readonly file: number;
  /** Lets it end, and gives its result as the `tool_result` hooks left it. */
  end(result: ToolResult): Promise<ToolResult>;
}

/** The proxy calls of one call. Hooks get them one at a time, all before the write, and again after it. */
export class HookRunner {
  private readonly proxyCalls: ProxyCalls;
  /** Where further nested calls must start. */
  ctx: ExtensionToolContext;
  private readonly held: Held[] = [];

  constructor(proxyCalls: ProxyCalls, ctx: ExtensionToolContext) {
    this.proxyCalls = proxyCalls;
    this.ctx = ctx;
  }

  /** Gives the input as the hooks left it, or throws if one blocks it. */
  askToEdit(input: HookInput, file: number): Promise<unknown> {
    const { path } = input;
    return new Promise((allow, block) => {
      const ended: Promise<ToolResult> = this.proxyCalls.call("edit", input, this.ctx, (passed, ctx) => {
        // The first holds Pi's queue of sequential calls, so the others must be its children to get by.
        if (this.held.length === 0) this.ctx = ctx;
        const { promise, resolve } = Promise.withResolvers<ToolResult>();
        const end: Held["end"] = (result) => {
          resolve(result);
          return ended;
        };
        this.held.push({ path, file, end });
        allow(passed);
        return promise;
      });
      ended.then((result) => block(this.objection(path, reasonOf(result))), block);
    });
  }

  /** Tells the hooks that nothing was written. */
  async fail(error: unknown): Promise<void> {
    for (const { end } of this.held.splice(0)) await end({ ...resultOf(messageOf(error)), isError: true });
  }

  /** Tells the hooks of each written file. Gives the call's result, with whatever they added. */
  async conclude(text: string, details: EditDetails, detailsOf: (file: number) => unknown): Promise<ToolResult> {
    const result = resultOf(text, details);
    for (const { path, file, end } of this.held.splice(0)) {
      const told = `Edited ${path}.`;
      const { content, isError } = await end(resultOf(told, detailsOf(file)));
      for (const block of content) {
        const added = block.type === "text" && block.text.replace(told, "").trim();
        if (added === false) result.content.push(block);
        else if (added)
          result.content.push({ type: "text", text: details.files.length > 1 ? `${path}: ${added}` : added });
      }
      if (isError) result.isError = true;
    }
    return result;
  }

  objection(path: string, reason: string): Error {
    if (this.ctx.signal?.aborted) return new Error("Nothing written. Operation aborted");
    return new Error(`Nothing written. ${path}: Pi's guards did not allow it: ${reason}`);
  }
}
