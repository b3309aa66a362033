import type { SessionBeforeCompactEvent } from "@earendil-works/pi-coding-agent";
import type { Editor } from "../contract/writing.ts";
import { draftPaths } from "../edit/arguments.ts";
import type { EditDetails } from "../edit/details.ts";

/** Pi's summary lists changed files by the `path` of `edit` calls, and so would miss most of ours. */
export function listEditedFiles(
  { preparation }: SessionBeforeCompactEvent,
  editors: ReadonlyMap<string, Editor>,
): void {
  for (const message of [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages]) {
    if (message.role !== "toolResult") continue;
    const { files = [] } = Object(editors.has(message.toolName) && message.details) as Partial<EditDetails>;
    // Of the calls that a script made, only the arguments are kept.
    const scripted = (message.nestedCalls?.calls ?? []).flatMap((call) =>
      editors.has(call.name) && call.status === "ok" ? draftPaths(editors.get(call.name)!, call.arguments) : [],
    );
    for (const path of [...files.map((file) => file.path), ...scripted]) preparation.fileOps.edited.add(path);
  }
}
