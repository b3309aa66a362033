import * as typebox from "@sinclair/typebox";
import * as typeboxValue from "@sinclair/typebox/value";
import type { Config } from "../contract/config.ts";
import type { Plugin } from "../contract/plugin.ts";
import { withDeadline } from "../deadline.ts";
import * as editing from "../editing.ts";
import { lazy } from "../lazy.ts";
import { clip, messageOf } from "../text/words.ts";
import type { Layer } from "./setup.ts";
import { faultsOfConfig, pluginsIn, unknownNames } from "./validate.ts";

const LOAD_TIMEOUT_MS = 30_000;

const loadJiti = lazy(() => import("jiti"));

export interface Sources {
  readonly base: Layer;
  /** What installed packages offered. */
  readonly offered: readonly unknown[];
  /** Config files that may be run, lowest first. */
  readonly files: readonly string[];
  /** What `import ... from "pi-splice"` gives a config. */
  readonly exports: object;
}

/** Stacks the user's layers on the built-in one. A layer with a fault is left out whole, with a warning. */
export async function stackLayers(sources: Sources, warn: (message: string) => void): Promise<Layer[]> {
  const layers = [sources.base];
  const stack = async (origin: string, load: () => unknown): Promise<void> => {
    try {
      const config = (await load()) as Config;
      const faults = await faultsOfConfig(config, layers);
      if (faults.length > 0) throw new Error(faults.join("; "));
      layers.push({ origin, config });
      // A plugin that is not there is as off as it can be, so this fault need not cost the layer its guards.
      for (const fault of unknownNames("plugin", config.disable ?? [], pluginsIn(layers)))
        warn(`${origin}: disable: ${fault}. The rest is in force.`);
    } catch (error) {
      const fault = clip(messageOf(error).trim(), 2000).replace(/\.$/, "");
      warn(`${origin}: ${fault}. Its plugins, guards and limits are not in force.`);
    }
  };

  // Sorted, so that the order in which Pi loads packages changes nothing.
  const nameOf = (plugin: unknown): string => String((plugin as Plugin | undefined)?.name);
  for (const plugin of sources.offered.toSorted((a, b) => (nameOf(a) < nameOf(b) ? 1 : -1)))
    await stack("installed package", () => ({ plugins: [plugin] }));
  for (const file of sources.files) await stack(file, () => runConfig(file, sources.exports));
  return layers;
}

async function runConfig(file: string, exports: object): Promise<unknown> {
  const jiti = (await loadJiti()).createJiti(file, {
    // So that /reload rereads, and the project need install nothing.
    moduleCache: false,
    tryNative: false,
    interopDefault: true,
    virtualModules: {
      "pi-splice": exports,
      "pi-splice/editing": editing,
      "@sinclair/typebox": typebox,
      "@sinclair/typebox/value": typeboxValue,
    },
  });
  const module = await withDeadline(LOAD_TIMEOUT_MS, new AbortController().signal, () => jiti.import<object>(file));
  if (!("default" in module)) throw new Error("it has no default export; write export default defineConfig({ ... })");
  return module.default;
}
