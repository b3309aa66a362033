import type { Config } from "../contract/config.ts";
import type { Plugin } from "../contract/plugin.ts";
import { clip, messageOf } from "../messages/words.ts";
import { type Modules, runConfig } from "./load.ts";
import { nearMisses } from "./near-misses.ts";
import type { Layer } from "./setup.ts";
import { faultsOfConfig, pluginsIn, repeated, unknownNames } from "./validate.ts";

export interface Sources {
  readonly base: Layer;
  /** What installed packages offered. */
  readonly offered: readonly unknown[];
  /** Config files that may be run, lowest first. */
  readonly files: readonly string[];
  readonly loadModules: () => Promise<Modules>;
  /** The tools that Pi and other extensions have. */
  readonly foreignTools?: readonly string[];
}

/** Stacks the user's layers on the built-in one. A layer with a fault is left out whole, with a warning. */
export async function stackLayers(sources: Sources, warn: (message: string) => void): Promise<Layer[]> {
  const layers = [sources.base];
  const stack = async (origin: string, load: () => unknown): Promise<void> => {
    try {
      const config = (await load()) as Config;
      const faults = await faultsOfConfig(config, layers, sources.foreignTools);
      if (faults.length > 0) throw new Error(faults.join("; "));
      layers.push({ origin, config });
      for (const plugin of config.plugins ?? [])
        for (const slip of nearMisses(plugin)) warn(`${origin}: plugin ${plugin.name}: ${slip}`);
      // A plugin that is not there is as off as it can be, so this fault need not cost the layer its guards.
      for (const fault of unknownNames("plugin", config.disable ?? [], pluginsIn(layers)))
        warn(`${origin}: disable: ${fault}. The rest is in force.`);
    } catch (error) {
      const fault = clip(messageOf(error).trim(), 2000).replace(/[.?]$/, "");
      warn(`${origin}: ${fault}. Its plugins, guards and limits are not in force.`);
    }
  };

  // Sorted, so that the order in which Pi loads packages changes nothing.
  const nameOf = (plugin: unknown): string => String((plugin as Plugin | undefined)?.name);
  for (const plugin of sources.offered.toSorted((a, b) => (nameOf(a) < nameOf(b) ? 1 : -1)))
    await stack("installed package", () => ({ plugins: [plugin] }));
  for (const name of repeated(pluginsIn(layers.slice(1)).map(nameOf)))
    warn(`two installed packages offer a plugin named ${name}, and only one is in force. Remove the other.`);
  for (const file of sources.files) await stack(file, async () => runConfig(file, await sources.loadModules()));
  return layers;
}
