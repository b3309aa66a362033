import type { SessionBeforeCompactEvent } from "@earendil-works/pi-coding-agent";
import type { EditDetails } from "../edit/outcome.ts";

/** Pi's summary lists changed files by the `path` of `edit` calls, and so would miss most of ours. */
export function listEditedFiles({ preparation }: SessionBeforeCompactEvent, isEditor: (tool: string) => boolean): void {
  for (const message of [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages]) {
    if (message.role !== "toolResult") continue;
    // Of the calls that a script made, only the arguments are kept.
    const scripted = (message.nestedCalls?.calls ?? []).filter((call) => isEditor(call.name) && call.status === "ok");
    const records = [
      isEditor(message.toolName) ? message.details : undefined,
      ...scripted.map((call) => call.arguments),
    ];
    for (const record of records) {
      for (const file of [record, (record as EditDetails | undefined)?.files].flat()) {
        const path = (file as { path?: unknown } | undefined)?.path;
        if (typeof path === "string") preparation.fileOps.edited.add(path);
      }
    }
  }
}
