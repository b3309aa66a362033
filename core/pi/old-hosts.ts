import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { notify } from "./session/notify.ts";

/** Whether Pi or its runtime is too old. Any error while an extension loads makes Pi exit, so this only warns. */
export async function standsAside(pi: ExtensionAPI): Promise<boolean> {
  const need = await unmetNeed(pi);
  if (!need) return false;
  const warning = `pi-splice is off, with its config and guards, and Pi's own read and edit are in use. It needs ${need}.`;
  pi.on("session_start", (_event, ctx) => notify(ctx, warning, "warning"));
  return true;
}

async function unmetNeed(pi: ExtensionAPI): Promise<string | undefined> {
  // This call came in 1.0.1. Before that, Pi's package may not even have the name that we import.
  const isOld =
    !("registerToolRenderer" in pi) || /^1\.[0-2]\./.test((await import("@earendil-works/pi-coding-agent")).VERSION);
  if (isOld) return "Pi 1.3 or later. Update Pi";
  // Bun 1.3 has no SQLite, and sends requests to the environment's proxy, past the address checks.
  if (/^1\.[0-3]\./.test(process.versions.bun ?? ""))
    return `Bun 1.4 or later, and this Pi runs on ${process.versions.bun}. Update Pi, or install it with npm`;
  return undefined;
}
