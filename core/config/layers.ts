import type { Plugin } from "../contract/plugin.ts";
import { clip, messageOf } from "../messages/words.ts";
import { type Modules, runConfig } from "./load.ts";
import { missingGuard } from "./missing-guard.ts";
import type { Layer } from "./setup.ts";
import { soundPart } from "./validate.ts";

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

/** Stacks the user's layers on the built-in one. What is faulty is left out with a warning, but no guard just goes. */
export async function stackLayers(sources: Sources, warn: (message: string) => void): Promise<Layer[]> {
  const layers = [sources.base];
  const stack = async (origin: string, load: () => object | Promise<object>): Promise<void> => {
    const standIn = (fault: string, name = `config-${layers.length}`): Plugin =>
      missingGuard(name, `${origin}: ${fault}`, sources.files);
    try {
      const { config, faults } = await soundPart(await load(), layers, sources.foreignTools);
      for (const { text, losesPlugin } of faults)
        warn(`${origin}: ${sentence(text)} ${losesPlugin ? "The plugin" : "That"} is left out, and the rest applies.`);
      const standIns = faults.flatMap(({ text, guard }) => (guard ? standIn(text, guard.name) : []));
      layers.push({ origin, config: { ...config, plugins: [...standIns, ...(config.plugins ?? [])] } });
    } catch (error) {
      const fault = clip(messageOf(error).trim(), 2000).replace(/[.?]$/, "");
      warn(`${origin} did not load: ${fault}.`);
      layers.push({ origin: `${origin}, which did not load`, config: { plugins: [standIn(fault)] } });
    }
  };

  // Sorted, so that the order in which Pi loads packages changes nothing.
  const nameOf = (plugin: unknown): string => String((plugin as Plugin | undefined)?.name);
  const plugins = sources.offered.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
  if (plugins.length > 0) await stack("installed package", () => ({ plugins }));
  for (const file of sources.files) await stack(file, async () => runConfig(file, await sources.loadModules()));
  return layers;
}

const sentence = (text: string): string => (text.endsWith("?") ? text : `${text}.`);
