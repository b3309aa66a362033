import type { Plugin } from "../contract/plugin.ts";
import type { Recall, Shown, TextFile } from "../contract/shown.ts";
import { messageOf } from "../messages/words.ts";
import type { Host } from "./host.ts";
import type { HookCall } from "./runner.ts";

/** For a plugin that declares none. An edit holds its files' locks meanwhile. */
const TIMEOUT_MS = 10_000;

function unabortable({ bounds }: Plugin): Pick<HookCall<never>, "signal" | "timeoutMs"> {
  return { signal: new AbortController().signal, timeoutMs: "timeoutMs" in bounds ? bounds.timeoutMs : TIMEOUT_MS };
}

/** The file may be written by now, so this is never aborted, and a fault must not read as a refusal. */
export function callLabel(plugin: Plugin, header: string, shown: Shown, host: Host): HookCall<string> | undefined {
  const { name, bounds } = plugin;
  if (!plugin.label) return undefined;
  return {
    ...unabortable(plugin),
    run: () => plugin.label!(header, shown, { journal: host.journal(name), bounds }),
    recover: (error) => `${header} (${name} failed: ${messageOf(error)})`,
  };
}

export function callWarm(plugin: Plugin, file: TextFile): HookCall<unknown> | undefined {
  if (!plugin.warm) return undefined;
  return {
    signal: new AbortController().signal,
    timeoutMs: TIMEOUT_MS,
    run: (context) => plugin.warm!(file, { ...context, bounds: plugin.bounds as never }),
  };
}

export function callRecall(plugin: Plugin, host: Host): HookCall<Recall> | undefined {
  return plugin.recall && { ...unabortable(plugin), run: () => plugin.recall!({ journal: host.journal(plugin.name) }) };
}
