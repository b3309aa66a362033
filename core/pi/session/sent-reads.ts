import type { ContextWithSystemEvent, ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { SentRead } from "../../read/repeats.ts";

/** The results of `read` in the last request to the model, after compaction and other extensions have had their say. */
export class SentReads implements Iterable<SentRead> {
  private messages: ContextWithSystemEvent["messages"] = [];
  private payload: unknown;

  constructor(pi: ExtensionAPI) {
    pi.on("context_with_system", ({ messages }) => {
      [this.messages, this.payload] = [messages, undefined];
    });
    // An extension that loads after us can still change the messages. The provider's payload shows that.
    pi.on("before_provider_request", ({ payload }) => {
      this.payload = payload;
    });
  }

  clear(): void {
    this.messages = [];
  }

  *[Symbol.iterator](): Iterator<SentRead> {
    let sent: string[] | undefined;
    for (const message of this.messages) {
      if (message.role !== "toolResult" || message.toolName !== "read" || message.isError) continue;
      const { payload } = this;
      const [block] = message.content;
      const text = block?.type === "text" ? block.text : "";
      yield {
        details: message.details as SentRead["details"],
        // Only the reads of one file are ever looked at.
        get text() {
          if (payload === undefined) return text;
          sent ??= [...stringsIn(payload)];
          return sent.some((string) => string.startsWith(text)) ? text : "";
        },
      };
    }
  }
}

function* stringsIn(value: unknown): Iterable<string> {
  if (typeof value === "string") yield value;
  else if (typeof value === "object" && value && !ArrayBuffer.isView(value))
    for (const item of Object.values(value)) yield* stringsIn(item);
}
