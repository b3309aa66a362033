import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../../messages/words.ts";
import { canEdit } from "../tools/edit-tool.ts";
import type { Conversation } from "./conversation.ts";
import { notify } from "./notify.ts";

/** Takes back the last edit call, and tells the model, whose idea of the files is now out of date. */
export async function undoEdit(
  args: string,
  pi: ExtensionAPI,
  conversation: Conversation,
  ctx: ExtensionCommandContext,
): Promise<void> {
  await ctx.waitForIdle();
  try {
    if (args.trim()) throw new Error("Nothing written. /undo-edit takes no argument: it undoes the last edit call.");
    if (!canEdit(pi)) throw new Error("Nothing written. Editing is turned off here.");
    const { text, details, removed } = await conversation.undo(ctx);
    // Not displayed, since Pi would draw the files' text as it is.
    pi.sendMessage({
      customType: "pi-splice-undo",
      content: `The user undid your last edit:\n${text}`,
      display: false,
    });
    const restored = details.files.map((file) => file.path).filter((path) => !removed.includes(path));
    const say = (verb: string, paths: readonly string[]): string =>
      paths.length ? `${verb} ${paths.join(", ")}.` : "";
    notify(ctx, `${say("Restored", restored)} ${say("Removed", removed)}`.trim(), "info");
  } catch (error) {
    notify(ctx, messageOf(error), "warning");
  }
}
