import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  CONFIG_DIR_NAME,
  type ExtensionAPI,
  type ExtensionContext,
  getAgentDir,
  hasTrustRequiringProjectResources,
  ProjectTrustStore,
} from "@earendil-works/pi-coding-agent";
import { flatten, type Layer, type Setup } from "../config/setup.ts";
import type { PluginRequest } from "../contract/plugin.ts";
import { lazy } from "../lazy.ts";

const CONFIG_FILE = "plugins.config.ts";

// Most users have none of these, and Pi's start should not pay for them.
const loadLayers = lazy(() => import("../config/layers.ts"));
const loadAvoidlist = lazy(() => import("./avoidlist.ts"));

/** All that the user has set. */
export interface Configuration {
  readonly setup: Setup;
  readonly avoidModels: readonly string[];
  readonly warnings: readonly string[];
}

/** Gathers installed packages, config files and settings. Whatever is broken becomes a warning. */
export async function configure(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  base: Layer,
  exports: object,
): Promise<Configuration> {
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);

  const offered: unknown[] = [];
  pi.events.emit("pi-splice:plugins", { add: (...plugins) => void offered.push(...plugins) } satisfies PluginRequest);

  const files = [join(getAgentDir(), CONFIG_FILE)].filter((file) => existsSync(file));
  const projectFile = join(ctx.cwd, CONFIG_DIR_NAME, CONFIG_FILE);
  if (existsSync(projectFile)) {
    if (isTrusted(ctx)) files.push(projectFile);
    else
      warn(
        `${projectFile} was not run, because this project is not trusted. Its plugins, guards and limits are not in force. To trust it, run /trust and restart Pi.`,
      );
  }

  const customised = files.length + offered.length > 0;
  const layers = customised ? await (await loadLayers()).stackLayers({ base, offered, files, exports }, warn) : [base];
  const avoidModels = "betterReadEdit" in pi.getSettings() ? (await loadAvoidlist()).readAvoidlist(ctx, warn) : [];
  return { setup: flatten(layers), avoidModels, warnings };
}

/** Pi calls a folder trusted without asking when it holds nothing that Pi itself would run, so its word is not enough. */
function isTrusted(ctx: ExtensionContext): boolean {
  if (!ctx.isProjectTrusted()) return false;
  return hasTrustRequiringProjectResources(ctx.cwd) || new ProjectTrustStore(getAgentDir()).get(ctx.cwd) === true;
}
