import { existsSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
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
import { EDITING_IS_OFF, isMissingGuard, missingGuard } from "../../config/missing-guard.ts";
import { flatten, type Layer, type Setup } from "../../config/setup.ts";
import type { Plugin, PluginRequest } from "../../contract/plugin.ts";
import { notify } from "./notify.ts";

const CONFIG_FILE = "plugins.config.ts";
const MISNAMES = ["plugin.config.ts", ...["js", "mjs", "cjs", "mts", "json"].map((type) => `plugins.config.${type}`)];

// Most users have none of these, and Pi's start should not pay for them.
const loadLayers = lazy(() => import("../../config/layers.ts"));
const loadAvoidlist = lazy(() => import("./avoidlist.ts"));

/** All that the user has set. */
export interface Configuration {
  readonly setup: Setup;
  /** The config files in force, lowest first. */
  readonly files: readonly string[];
  readonly avoidModels: readonly string[];
  readonly warnings: readonly string[];
}

export type Helpers = Omit<PluginRequest, "add">;

/**
 * Gathers installed packages, config files and settings. Whatever is broken becomes a warning. `onChange` is called if
 * a package changes the setup later.
 */
export async function configure(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  helpers: Helpers,
  given: Pick<Sources, "base" | "foreignTools">,
  onChange: () => void,
): Promise<Configuration> {
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    notify(ctx, `pi-splice: ${message}`, "warning");
  };

  const files = configFiles(pi, ctx, warn);
  const late: Layer[] = [];
  const offered = askPackages(pi, helpers, (plugin) => {
    const fault = `plugin ${plugin?.name} is not in force. Its package must call add() before any await`;
    if (!("check" in Object(plugin))) return warn(`${fault}.`);
    warn(`${fault}. ${EDITING_IS_OFF}`);
    late.push({ origin: "installed package", config: { plugins: [missingGuard(plugin.name, fault, files)] } });
    onChange();
  });

  const customised = files.length + offered.length > 0;
  const loadModules = async () => ({ "pi-splice": helpers.api, "pi-splice/editing": await helpers.loadEditing() });
  const layers = customised
    ? await (await loadLayers()).stackLayers({ ...given, offered, files, loadModules }, warn)
    : [given.base];
  if (flatten(layers).guards.some(isMissingGuard)) warn(`${EDITING_IS_OFF} Mend the fault, and run /reload.`);
  return {
    get setup() {
      return flatten(layers.toSpliced(1, 0, ...late));
    },
    files: files.filter((file) => layers.some(({ origin }) => origin === file)),
    avoidModels: "betterReadEdit" in pi.getSettings() ? (await loadAvoidlist()).readAvoidlist(ctx, warn) : [],
    warnings,
  };
}

function askPackages(pi: ExtensionAPI, helpers: Helpers, onLate: (plugin: Plugin) => void): unknown[] {
  const offered: unknown[] = [];
  let late = false;
  const add: PluginRequest["add"] = (...plugins) => {
    if (late) for (const plugin of plugins) onLate(plugin);
    else offered.push(...plugins);
  };
  pi.events.emit("pi-splice:plugins", { ...helpers, add } satisfies PluginRequest);
  late = true;
  return offered;
}

/** The config files that may be run, lowest first. Any other that could be meant to apply is named. */
function configFiles(pi: ExtensionAPI, ctx: ExtensionContext, warn: (message: string) => void): string[] {
  const files = configIn(getAgentDir(), warn);
  for (const file of configIn(join(ctx.cwd, CONFIG_DIR_NAME), warn)) {
    if (isTrusted(pi, ctx)) files.push(file);
    else warn(`${file} was not run, so its plugins, guards and limits are not in force. ${whyUntrusted(ctx)}`);
  }
  for (let folder = ctx.cwd; folder !== dirname(folder); folder = dirname(folder)) {
    const file = join(dirname(folder), CONFIG_DIR_NAME, CONFIG_FILE);
    if (existsSync(file) && !files.includes(file))
      warn(`${file} is not in force, nor are its guards. It applies only when Pi starts in ${dirname(folder)}.`);
  }
  return files;
}

/** The folder's config, if it has one. A near miss of its name would otherwise lose its guards unnoticed. */
function configIn(folder: string, warn: (message: string) => void): string[] {
  const file = join(folder, CONFIG_FILE);
  if (hasEntry(file)) return [file];
  const misnamed = MISNAMES.map((name) => join(folder, name)).find(existsSync);
  if (misnamed) warn(`${misnamed} is not read. A config must be named ${CONFIG_FILE}.`);
  return [];
}

/** A link to nothing counts, as a config that does not load. */
function hasEntry(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** Pi calls a folder trusted without asking when it holds nothing that Pi itself would run, so its word is not enough. */
function isTrusted(pi: ExtensionAPI, ctx: ExtensionContext): boolean {
  if (!ctx.isProjectTrusted()) return false;
  if (hasTrustRequiringProjectResources(ctx.cwd)) return true;
  // The project has no settings of its own here, so this one is the user's.
  return new ProjectTrustStore(getAgentDir()).get(ctx.cwd) ?? pi.getSettings().defaultProjectTrust === "always";
}

/** In the words of Pi's /trust, which shows a saved decision beside the state of the current session. */
function whyUntrusted(ctx: ExtensionContext): string {
  const why = ctx.isProjectTrusted()
    ? 'It is code, so a trusted session is not enough: it needs the saved decision "trusted".'
    : "This session is untrusted.";
  const advice = `${why} Run /trust, choose Trust, and restart Pi.`;
  if (ctx.hasUI) return advice;
  const needed = hasTrustRequiringProjectResources(ctx.cwd)
    ? ""
    : ` and give the project a ${CONFIG_DIR_NAME}/settings.json that holds {}`;
  return `${advice} For one run, pass --approve${needed}.`;
}
