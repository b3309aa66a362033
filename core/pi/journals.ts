import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Journal } from "../contract/sight.ts";

const ENTRY_TYPE = "pi-splice";

/** A custom entry in Pi's conversation file. Released: change it only under a new version. */
interface Entry {
  readonly version: 1;
  readonly plugin: string;
  readonly record: unknown;
}

/**
 * The plugins' journals on the branch that is active now. They are custom entries, since the results of calls that a
 * script makes are not stored on the branch.
 */
export function openJournals(pi: ExtensionAPI, ctx: ExtensionContext): (plugin: string) => Journal {
  const records = new Map<string, unknown[]>();
  const recordsOf = (plugin: string): unknown[] => records.get(plugin) ?? records.set(plugin, []).get(plugin)!;
  for (const entry of ctx.sessionManager.getBranch()) {
    const data =
      entry.type === "custom" && entry.customType === ENTRY_TYPE ? (entry.data as Entry | undefined) : undefined;
    if (data?.version === 1) recordsOf(data.plugin).push(data.record);
  }
  return (plugin) => ({
    records: recordsOf(plugin),
    add(record) {
      pi.appendEntry<Entry>(ENTRY_TYPE, { version: 1, plugin, record });
      recordsOf(plugin).push(record);
    },
  });
}
