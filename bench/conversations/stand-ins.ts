// An extension that plays a recording's other events in the replay, and runs none of its commands.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export interface Cue {
  /** The entry to go on from. */
  readonly branch?: string;
  /** The next compaction, which keeps what follows the entry `after`. */
  readonly compaction?: { readonly summary: string; readonly after: string };
  /** The calls whose results are no longer sent. */
  readonly pruned?: readonly string[];
}

export default function standIns(pi: ExtensionAPI): void {
  let cues: Cue = {};
  for (const name of ["bash", "grep"]) {
    pi.registerTool({
      name,
      label: name,
      description: "Gives the recorded output.",
      parameters: { type: "object", properties: {} } as never,
      execute: async (_id, { output }: { output: string }) => ({
        content: [{ type: "text", text: output }],
        details: {},
      }),
    });
  }
  pi.registerCommand("cue", {
    async handler(json, ctx) {
      const cue: Cue = JSON.parse(json);
      cues = { ...cues, ...cue };
      if (cue.branch) await ctx.navigateTree(cue.branch);
    },
  });
  pi.on("session_before_compact", ({ branchEntries }) => {
    const { summary, after } = cues.compaction!;
    const firstKeptEntryId = branchEntries.find(({ parentId }) => parentId === after)!.id;
    return { compaction: { summary, firstKeptEntryId, tokensBefore: 0 } };
  });
  pi.on("context", ({ messages }) => ({
    messages: messages.map((message) =>
      message.role === "toolResult" && cues.pruned?.includes(message.toolCallId)
        ? { ...message, content: [] }
        : message,
    ),
  }));
}
