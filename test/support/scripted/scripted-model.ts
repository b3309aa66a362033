// A model for Pi that needs no key: a prompt that is a JSON list of { tool, args } comes back as those tool calls.
import { writeFileSync } from "node:fs";
import { fauxAssistantMessage, fauxProvider, fauxToolCall } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

interface Request {
  readonly messages: readonly {
    readonly role: string;
    readonly content: string | readonly { readonly text?: string }[];
  }[];
}

/** The script that is still to be played. Extensions may add messages of their own around the prompt. */
function scriptOf({ messages }: Request): string | undefined {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant" || role === "toolResult") + 1)
    .filter(({ role }) => role === "user")
    .map(({ content }) => (typeof content === "string" ? content : content.map((block) => block.text ?? "").join("")))
    .findLast((text) => text.startsWith('[{"tool"'));
}

export default function scriptedModel(pi: ExtensionAPI): void {
  const { provider, appendResponses } = fauxProvider({
    provider: "scripted",
    models: ["main", "other"].map((id) => ({ id, contextWindow: 1e9 })),
    // One chunk a message, so that streaming adds nothing to timings.
    tokenSize: { min: 1e7, max: 1e7 },
  });

  function answer(request: Request): ReturnType<typeof fauxAssistantMessage> {
    appendResponses([answer as never]);
    if (process.env.SCRIPTED_REQUEST_FILE) writeFileSync(process.env.SCRIPTED_REQUEST_FILE, JSON.stringify(request));
    const script = scriptOf(request);
    if (!script) return fauxAssistantMessage("done");
    const calls: { tool: string; args: never }[] = JSON.parse(script);
    return fauxAssistantMessage(
      calls.map(({ tool, args }) => fauxToolCall(tool, args)),
      { stopReason: "toolUse" },
    );
  }

  appendResponses([answer as never]);
  pi.registerProvider(provider);
}
