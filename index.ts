import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import * as api from "./core/api.ts";
import type { PluginRequest as Request } from "./core/contract/plugin.ts";
import { standsAside } from "./core/pi/old-hosts.ts";
import * as builtIn from "./plugins.config.ts";

export * from "./core/api.ts";
export * from "./plugins.config.ts";

/** What an installed package is sent, with the types of the helpers in it. */
export type PluginRequest = Request<typeof api, typeof import("./core/editing.ts")>;

const loadEditing = api.lazy(() => import("./core/editing.ts"));

export default async function piSplice(pi: ExtensionAPI): Promise<void> {
  if (await standsAside(pi)) return;
  const { install } = await import("./core/pi/extension.ts");
  const { default: defaults, ...factories } = builtIn;
  install(pi, defaults, { api: { ...api, ...factories }, loadEditing });
}
