import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import * as api from "./core/api.ts";
import { install } from "./core/pi/extension.ts";
import * as builtIn from "./plugins.config.ts";

export * from "./core/api.ts";
export * from "./plugins.config.ts";

const loadEditing = api.lazy(() => import("./core/editing.ts"));

export default function piSplice(pi: ExtensionAPI): void {
  const { default: defaults, ...factories } = builtIn;
  install(pi, defaults, async () => ({
    "pi-splice": { ...api, ...factories },
    "pi-splice/editing": await loadEditing(),
  }));
}
