import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Proposal } from "./proposal.ts";

/** A call to `edit`, planned before Pi's hooks see it. A call whose very arguments are wrong has only an error. */
export type Prepared = (Proposal | { readonly error: unknown }) & { readonly raw: unknown };

interface Planner {
  /** Whether calls to this tool change files. */
  writes(tool: string, raw: unknown): boolean;
  /** Undefined if the call is not ours to plan. */
  prepare(tool: string, raw: unknown, callId: string, ctx: ExtensionContext): Promise<Prepared> | undefined;
}

/**
 * Hooks must see what a call would write, but `prepareArguments` cannot wait for a plan. Pi does wait for
 * `tool_execution_start`, just before it and with the same arguments, so calls are planned there.
 */
export class Proposals {
  private readonly byInput = new WeakMap<object, Prepared>();
  private readonly byId = new Map<string, Prepared>();
  /** The writing calls of scripts that have yet to end, in order. */
  private readonly running = new Map<string, PromiseWithResolvers<void> & { readonly parent: string }>();

  constructor(pi: ExtensionAPI, planner: Planner) {
    pi.on("tool_execution_start", async ({ toolCallId, toolName, args, parentToolCallId: parent }, ctx) => {
      if (!planner.writes(toolName, args)) return;
      if (parent) {
        // A script's Promise.all starts its calls together, and each must be planned on the last one's result.
        const earlier = [...this.running.values()].filter((call) => call.parent === parent);
        this.running.set(toolCallId, { ...Promise.withResolvers(), parent });
        await Promise.all(earlier.map((call) => call.promise));
      }
      const prepared = await planner.prepare(toolName, args, toolCallId, ctx);
      if (!prepared) return;
      this.byId.set(toolCallId, prepared);
      if (typeof args === "object" && args) this.byInput.set(args, prepared);
    });
    pi.on("tool_execution_end", ({ toolCallId }) => {
      this.byInput.delete(this.byId.get(toolCallId)?.raw as object);
      this.byId.delete(toolCallId);
      this.running.get(toolCallId)?.resolve();
      this.running.delete(toolCallId);
    });
  }

  ofInput(raw: unknown): Prepared | undefined {
    return this.byInput.get(raw as object);
  }

  ofCall(callId: string): Prepared | undefined {
    return this.byId.get(callId);
  }
}
