import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { Journal, Standing } from "../../contract/shown.ts";

const ENTRY_TYPE = "pi-splice";

/** A custom entry in Pi's conversation file. Released: a key may be added, and none changed. */
interface Entry {
  readonly version: 1;
  readonly plugin: string;
  readonly record: unknown;
  /** The id of the script whose call made the record. */
  readonly script?: string;
}

/** The call that a nested one belongs to. Pi calls a script's calls `SCRIPT/N`. */
export const scriptOf = (callId: string): string | undefined => /^(.+?)(\/\d+)+$/s.exec(callId)?.[1];

interface Records {
  readonly records: unknown[];
  /** For each record, its script, and the turn in which it was made if that was since the branch was entered. */
  readonly origins: { script?: string; turn?: number }[];
}

/**
 * The plugins' journals on the branch that is active now. They are custom entries, since the results of calls that a
 * script makes are not stored on the branch.
 */
export class Journals {
  private readonly pi: ExtensionAPI;
  private readonly byPlugin = new Map<string, Records>();
  private turn = 0;

  constructor(pi: ExtensionAPI, ctx: ExtensionContext) {
    this.pi = pi;
    for (const entry of ctx.sessionManager.getBranch()) {
      const data =
        entry.type === "custom" && entry.customType === ENTRY_TYPE ? (entry.data as Entry | undefined) : undefined;
      if (data?.version === 1) this.keep(data);
    }
  }

  /** The model is about to write a message, and has every result so far. */
  deliver(): void {
    this.turn++;
  }

  /** A journal as one tool call sees it. */
  open(plugin: string, callId = ""): Journal {
    const script = scriptOf(callId);
    const { records, origins } = this.recordsOf(plugin);
    return {
      records,
      add: (record) => {
        const entry: Entry = { version: 1, plugin, record, script };
        this.pi.appendEntry(ENTRY_TYPE, entry);
        this.keep(entry, this.turn);
      },
      standing: (index): Standing => {
        const origin = origins[index]!;
        if (origin.turn === this.turn) return script && origin.script === script ? "delivered" : "pending";
        return origin.script ? "scripted" : "delivered";
      },
    };
  }

  private keep({ plugin, record, script }: Entry, turn?: number): void {
    const { records, origins } = this.recordsOf(plugin);
    records.push(record);
    origins.push({ script, turn });
  }

  private recordsOf(plugin: string): Records {
    return this.byPlugin.get(plugin) ?? this.byPlugin.set(plugin, { records: [], origins: [] }).get(plugin)!;
  }
}
