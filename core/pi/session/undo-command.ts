import type { ExtensionAPI, ExtensionCommandContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import type { EditDetails, FileDetails } from "../../edit/details.ts";
import { nextToUndo, undo } from "../../edit/undo.ts";
import type { Direction } from "../../files/log/write-log.ts";
import { nameIn } from "../../files/paths.ts";
import { listSome, messageOf } from "../../messages/words.ts";
import { canEdit } from "../tools/edit-tool.ts";
import { UNDO_ENTRY, type UndoEntry } from "../tools/render.ts";
import type { Conversation } from "./conversation.ts";
import { notify } from "./notify.ts";

/** A custom entry with the ids of the `write` calls that the user has been told an undo would pass over. */
const WARNED_ENTRY = "pi-splice-undo-warning";
const NAMED_FILES = 5;

/** Takes back the last edit call or the last undo, and tells the model, whose idea of the files is now out of date. */
export async function undoEdit(
  direction: Direction,
  args: string,
  pi: ExtensionAPI,
  conversation: Conversation,
  ctx: ExtensionCommandContext,
): Promise<void> {
  await ctx.waitForIdle();
  try {
    if (args.trim())
      throw new Error(`Nothing written. /${direction}-edit takes no argument: it acts on one whole call.`);
    if (!canEdit(pi)) throw new Error("Nothing written. Editing is turned off here.");
    const registry = await conversation.registryFor(ctx);
    const call = await nextToUndo(direction, registry);
    const writes = direction === "undo" ? unwarnedWrites(ctx.sessionManager.getEntries(), call.time) : [];
    if (writes.length > 0) {
      pi.appendEntry(WARNED_ENTRY, { version: 1, calls: writes.map(({ id }) => id) });
      const written = namesOf(writes.map(({ path }) => path));
      const edited = namesOf(call.files.map(({ absolutePath }) => nameIn(ctx.cwd, absolutePath)));
      throw new Error(
        `Nothing written. The model last used write, on ${written}, which cannot be undone. To take back its earlier edit of ${edited}, run /undo-edit again.`,
      );
    }
    const { text, details } = await undo(call, registry, new AbortController().signal);
    const what = direction === "undo" ? "undid your last edit" : "redid the edit that they had undone";
    // Not displayed, since Pi would draw the files' text as it is.
    pi.sendMessage({ customType: "pi-splice-undo", content: `The user ${what}:\n${text}`, display: false });
    pi.appendEntry<UndoEntry>(UNDO_ENTRY, { version: 1, command: `/${direction}-edit`, details });
    notify(ctx, summaryOf(details, direction), "info");
  } catch (error) {
    notify(ctx, messageOf(error), "warning");
  }
}

const namesOf = (paths: readonly string[]): string => listSome([...new Set(paths)], NAMED_FILES);

function summaryOf({ files }: EditDetails, direction: Direction): string {
  const restored = direction === "undo" ? "Restored" : "Redid the edit of";
  const verbOf = ({ event }: Pick<FileDetails, "event">): string =>
    event === "removed" ? "Removed" : event === "renamed" ? "Renamed" : restored;
  return [...Map.groupBy(files, verbOf)]
    .map(([verb, group]) => `${verb} ${namesOf(group.map(({ path, from }) => (from ? `${from} to ${path}` : path)))}.`)
    .join(" ");
}

/** The calls to Pi's `write` since a time, a script's too. They are taken from every branch, as the files are shared. */
function unwarnedWrites(entries: readonly SessionEntry[], since: number): { id: string; path: string }[] {
  const warned = entries.flatMap((entry) =>
    entry.type === "custom" && entry.customType === WARNED_ENTRY ? Object(entry.data).calls : [],
  );
  const messages = entries.flatMap((entry) => (entry.type === "message" ? entry.message : []));
  const calls = messages.flatMap((message) =>
    message.role === "assistant" ? message.content.filter((block) => block.type === "toolCall") : [],
  );
  return messages
    .flatMap((message) => {
      if (message.role !== "toolResult" || message.timestamp < since) return [];
      const own = message.isError ? [] : (calls.findLast(({ id }) => id === message.toolCallId) ?? []);
      return [own, message.nestedCalls?.calls.filter(({ status }) => status === "ok") ?? []].flat();
    })
    .filter(({ name, id }) => name === "write" && !warned.includes(id))
    .map(({ id, arguments: args }) => ({ id, path: String(args?.path ?? "a file") }));
}
