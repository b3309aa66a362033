import type { PluginRequest } from "pi-splice";
import eml from "./index.ts";

interface Pi {
  readonly events: { on(name: string, listener: (request: PluginRequest) => void): unknown };
}

/** What `pi install` loads. pi-splice asks when a conversation starts, so the order of loading does not matter. */
export default function offerEml(pi: Pi): void {
  pi.events.on("pi-splice:plugins", (request) => request.add(eml()));
}
