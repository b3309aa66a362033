import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../async/lazy.ts";
import type { Conversation } from "../session/conversation.ts";
import { textIn } from "./proxy-calls.ts";

const loadWatcher = lazy(() => import("../../watch/other-tools.ts"));

/** A place in a file, as a build log that is read may give one. */
const POSITION = /\.\w+:\d/;

/** Lines that a shell or `grep` showed, or that `write` wrote, can be edited with no read. Any tool may give numbers. */
export function watchOtherTools(pi: ExtensionAPI, conversation: Conversation, isInForce: () => boolean): void {
  pi.on("tool_result", async ({ toolName, toolCallId, input, content, structuredContent, isError }, ctx) => {
    if (conversation.setup.editors.some(({ tool }) => tool.name === toolName) || !isInForce()) return undefined;
    const output = textIn(content);
    if (toolName === "write" ? isError : !/\d/.test(output) && !/\d/.test(JSON.stringify(input))) return undefined;
    if (toolName === "read" && !POSITION.test(output)) return undefined;
    try {
      const { sawGrep, sawShell, sawTool, sawWrite } = await loadWatcher();
      const registry = await conversation.registryFor(ctx, toolCallId);
      if (toolName === "bash" || toolName === "powershell")
        return void (await sawShell(String(input.command), output, registry, toolName));
      if (toolName === "grep") return void (await sawGrep(String(input.path || "."), output, registry));
      // The rows of a read have numbers of their own, which are not those of the files that they name.
      if (toolName === "read")
        return void (await sawTool("", (output.match(/\S+\.\w+:\d+/g) ?? []).join("\n"), registry));
      if (toolName !== "write") return void (await sawTool(input, output, registry));
      const signal = ctx.signal ?? new AbortController().signal;
      const notes = await sawWrite(String(input.path), String(input.content), registry, signal);
      const added = notes.map((note) => ({ type: "text" as const, text: `Note: ${note}` }));
      return added.length > 0 ? { content: [...content, ...added], structuredContent } : undefined;
    } catch {
      // The watched call has done its work. At worst, an edit is told to read first.
      return undefined;
    }
  });
}
