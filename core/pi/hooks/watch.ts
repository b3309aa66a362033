import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../async/lazy.ts";
import type { Conversation } from "../session/conversation.ts";

const loadSightings = lazy(() => import("../../watch/other-tools.ts"));

/** A row that may be numbered. Most output has none, and then costs nothing more. */
const NUMBERED = /^ {0,8}\d+[:\t-]|[:-]\d+[:-]/m;

/** Lines that `bash` or `grep` showed, or that `write` wrote, can be edited with no read. */
export function watchOtherTools(pi: ExtensionAPI, conversation: Conversation, isInForce: () => boolean): void {
  pi.on("tool_result", async ({ toolName, toolCallId, input, content, structuredContent, isError }, ctx) => {
    if (!["bash", "grep", "write"].includes(toolName) || !isInForce()) return undefined;
    const output = content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
    if (toolName === "write" ? isError : !NUMBERED.test(output)) return undefined;
    try {
      const { sawGrep, sawShell, sawWrite } = await loadSightings();
      const registry = await conversation.registryFor(ctx, toolCallId);
      if (toolName === "bash") return void (await sawShell(String(input.command), output, registry));
      if (toolName === "grep") return void (await sawGrep(String(input.path || "."), output, registry));
      const signal = ctx.signal ?? new AbortController().signal;
      const notes = await sawWrite(String(input.path), String(input.content), registry, signal);
      const added = notes.map((note) => ({ type: "text" as const, text: `Note: ${note}` }));
      return added.length > 0 ? { content: [...content, ...added], structuredContent } : undefined;
    } catch {
      // The watched call has done its work. At worst, an edit is told to look first.
      return undefined;
    }
  });
}
