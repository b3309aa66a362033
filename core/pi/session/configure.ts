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
import { lazy } from "../../async/lazy.ts";
import type { Sources } from "../../config/layers.ts";
import { flatten, type Setup } from "../../config/setup.ts";
import type { PluginRequest } from "../../contract/plugin.ts";
import { notify } from "./notify.ts";

const CONFIG_FILE = "plugins.config.ts";
const MISNAMES = ["plugin.config.ts", ...["js", "mjs", "cjs", "mts", "json"].map((type) => `plugins.config.${type}`)];

// Most users have none of these, and Pi's start should not pay for them.
const loadLayers = lazy(() => import("../../config/layers.ts"));
const loadAvoidlist = lazy(() => import("./avoidlist.ts"));

/** All that the user has set. */
export interface Configuration {
  readonly setup: Setup;
  readonly avoidModels: readonly string[];
  readonly warnings: readonly string[];
}

export type Helpers = Omit<PluginRequest, "add">;

/** Gathers installed packages, config files and settings. Whatever is broken becomes a warning. */
export async function configure(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  helpers: Helpers,
  given: Pick<Sources, "base" | "foreignTools">,
): Promise<Configuration> {
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    notify(ctx, `pi-splice: ${message}`, "warning");
  };

  const offered = askPackages(pi, helpers, warn);
  const files = configIn(getAgentDir(), warn);
  for (const file of configIn(join(ctx.cwd, CONFIG_DIR_NAME), warn)) {
    if (isTrusted(pi, ctx)) files.push(file);
    else
      warn(
        `${file} was not run, because this project is not trusted. Its plugins, guards and limits are not in force. ${howToTrust(ctx)}`,
      );
  }

  const customised = files.length + offered.length > 0;
  const loadModules = async () => ({ "pi-splice": helpers.api, "pi-splice/editing": await helpers.loadEditing() });
  const layers = customised
    ? await (await loadLayers()).stackLayers({ ...given, offered, files, loadModules }, warn)
    : [given.base];
  const avoidModels = "betterReadEdit" in pi.getSettings() ? (await loadAvoidlist()).readAvoidlist(ctx, warn) : [];
  return { setup: flatten(layers), avoidModels, warnings };
}

function askPackages(pi: ExtensionAPI, helpers: Helpers, warn: (message: string) => void): unknown[] {
  const offered: unknown[] = [];
  let late = false;
  const add: PluginRequest["add"] = (...plugins) => {
    if (!late) offered.push(...plugins);
    else
      for (const plugin of plugins)
        warn(`plugin ${plugin?.name} is not in force. Its package must call add() before any await.`);
  };
  pi.events.emit("pi-splice:plugins", { ...helpers, add } satisfies PluginRequest);
  late = true;
  return offered;
}

/** The folder's config, if it has one. A near miss of its name would otherwise lose its guards unnoticed. */
function configIn(folder: string, warn: (message: string) => void): string[] {
  const file = join(folder, CONFIG_FILE);
  if (existsSync(file)) return [file];
  const misnamed = MISNAMES.map((name) => join(folder, name)).find(existsSync);
  if (misnamed) warn(`${misnamed} is not read. A config must be named ${CONFIG_FILE}.`);
  return [];
}

/** Pi calls a folder trusted without asking when it holds nothing that Pi itself would run, so its word is not enough. */
function isTrusted(pi: ExtensionAPI, ctx: ExtensionContext): boolean {
  if (!ctx.isProjectTrusted()) return false;
  if (hasTrustRequiringProjectResources(ctx.cwd)) return true;
  // The project has no settings of its own here, so this one is the user's.
  return new ProjectTrustStore(getAgentDir()).get(ctx.cwd) ?? pi.getSettings().defaultProjectTrust === "always";
}

function howToTrust(ctx: ExtensionContext): string {
  const interactively = "To trust it, run /trust and restart Pi.";
  if (ctx.hasUI) return interactively;
  const needed = hasTrustRequiringProjectResources(ctx.cwd)
    ? ""
    : ` and give the project a ${CONFIG_DIR_NAME}/settings.json`;
  return `${interactively} For one run, pass --approve${needed}.`;
}
