import type { SessionBeforeCompactEvent, SessionBeforeTreeEvent } from "@earendil-works/pi-coding-agent";
import type { Editor } from "../../contract/writing.ts";
import { draftPaths } from "../../edit/arguments.ts";
import type { EditDetails } from "../../edit/details.ts";

type Editors = ReadonlyMap<string, Editor>;
type Message = SessionBeforeCompactEvent["preparation"]["messagesToSummarize"][number];

/** Pi's summaries list changed files by the `path` of `edit` calls, and so would miss many of ours. */
export function listEditedFiles({ preparation }: SessionBeforeCompactEvent, editors: Editors): void {
  for (const message of [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages])
    for (const path of editedBy(message, editors)) preparation.fileOps.edited.add(path);
}

/** A branch's summary has no list to add to, but inherits those of summaries on the branch. This one is never stored. */
export function listBranchFiles({ preparation }: SessionBeforeTreeEvent, editors: Editors): void {
  const { entriesToSummarize: entries, userWantsSummary } = preparation;
  const modifiedFiles = entries.flatMap((entry) => (entry.type === "message" ? editedBy(entry.message, editors) : []));
  if (!userWantsSummary || modifiedFiles.length === 0) return;
  const { id, parentId, timestamp } = entries[0]!;
  entries.unshift({
    type: "branch_summary",
    id: `${id}-files`,
    parentId,
    timestamp,
    fromId: id,
    summary: "Files were edited.",
    details: { readFiles: [], modifiedFiles },
  });
}

function editedBy(message: Message, editors: Editors): string[] {
  if (message.role !== "toolResult") return [];
  const { files = [] } = Object(editors.has(message.toolName) && message.details) as Partial<EditDetails>;
  // Of the calls that a script made, only the arguments are kept.
  const scripted = (message.nestedCalls?.calls ?? []).flatMap((call) =>
    editors.has(call.name) && call.status === "ok" ? draftPaths(editors.get(call.name)!, call.arguments) : [],
  );
  return [...files.map((file) => file.path), ...scripted];
}
