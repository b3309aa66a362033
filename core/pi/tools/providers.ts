import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";

/** Part of a request to OpenAI's Responses API. Tools that came later in a conversation are listed in `input`. */
interface ToolList {
  readonly tools?: { readonly name?: string; strict?: boolean | null }[];
  readonly input?: unknown;
}

/** Pi sends the Codex backend `strict: null`, and the server may then make the model fill every optional key. */
export function keepKeysOptional(pi: ExtensionAPI, isOurs: (tool: string) => boolean): void {
  pi.on("before_provider_request", ({ payload }) => {
    const request: ToolList = Object(payload);
    for (const list of [request, request.input].flat() as (ToolList | undefined)[])
      for (const tool of [list?.tools ?? []].flat())
        if (tool.strict === null && isOurs(tool.name ?? "")) tool.strict = false;
  });
}

/**
 * Arguments that are not JSON reach a tool as `{}`, where ours would find the path missing. Gives a wrapper that leaves
 * them to Pi's own validation, which names the fault and quotes what was sent.
 */
export function leaveBadJsonToPi(pi: ExtensionAPI): (tool: ToolDefinition) => ToolDefinition {
  const unparsed = new WeakSet<object>();
  pi.on("message_end", ({ message }) => {
    if (message.role !== "assistant") return;
    for (const block of message.content)
      if (block.type === "toolCall" && block.argumentsError) unparsed.add(block.arguments);
  });
  return (tool) => ({
    ...tool,
    prepareArguments: (raw) =>
      unparsed.has(raw as object) || !tool.prepareArguments ? raw : tool.prepareArguments(raw),
  });
}
