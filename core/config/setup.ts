import type { Config, CoreBounds, ModelRule } from "../contract/config.ts";
import type { Plugin } from "../contract/plugin.ts";
import type { Loan, Opener, Projector } from "../contract/reading.ts";
import type { Editor, Guard } from "../contract/writing.ts";
import type { Encodings } from "../files/encoding.ts";

export const CORE_BOUNDS: CoreBounds = {
  pageLines: 2_000,
  pageBytes: 50 << 10,
  firstViewTokens: 3_000,
  taggedBytes: 4 << 20,
  taggedLines: 100_000,
  nesting: 4,
  unpackedBytes: 1 << 30,
  imageBytes: 64 << 20,
  findBytes: 2_560,
  findCacheBytes: 64 << 20,
  folderMs: 30_000,
  folderFileBytes: 64 << 20,
  folderFindBytes: 8 << 10,
  mapTokens: 2_000,
  undoBytes: 128 << 20,
  logBytes: 512 << 20,
  lockWaitMs: 10_000,
};

export interface Layer {
  /** Where the layer came from, in words for the user. */
  readonly origin: string;
  readonly config: Config;
}

/** The plugins in order of precedence, with the user's bounds applied. One that is of two kinds is in both lists. */
interface Plugins {
  readonly plugins: readonly (Plugin & { readonly origin: string })[];
  readonly openers: readonly Opener[];
  readonly projectors: readonly Projector[];
  readonly editors: readonly Editor[];
  readonly guards: readonly Guard[];
}

/** The layers, flattened into what is in force. */
export interface Setup extends Plugins {
  /** By lender. One that is turned off still lends, since its borrowers were not turned off with it. */
  readonly loans: Readonly<Record<string, Loan>>;
  readonly models: readonly ModelRule[];
  readonly encodings: Encodings;
  readonly padLineNumbers: boolean;
  readonly numberEvery?: number;
  readonly repeats: "omit" | "show";
  readonly bounds: CoreBounds;
}

const EMPTY: Setup = {
  ...byKind([]),
  loans: {},
  models: [],
  encodings: [],
  padLineNumbers: false,
  repeats: "omit",
  bounds: CORE_BOUNDS,
};

/** Later layers go over earlier ones. */
export function flatten(layers: readonly Layer[]): Setup {
  return layers.reduce(overlay, EMPTY);
}

function overlay(lower: Setup, { origin, config }: Layer): Setup {
  const added = (config.plugins ?? []).map(
    (plugin) =>
      ({ ...plugin, origin, bounds: withBounds(plugin.bounds, plugin.options?.bounds) }) as Setup["plugins"][number],
  );
  const named = (plugin: Plugin) => (other: Plugin) => other.name === plugin.name;
  // A replacement keeps its place, so that setting an option never changes precedence.
  const kept = lower.plugins.map((plugin) => added.find(named(plugin)) ?? plugin);
  const plugins = [...added.filter((plugin) => !kept.includes(plugin)), ...kept];
  return {
    ...byKind(plugins.filter((plugin) => !config.disable?.includes(plugin.name))),
    loans: { ...lower.loans, ...Object.fromEntries(added.flatMap(loanOf)) },
    models: [...(config.models ?? []), ...lower.models],
    encodings: [...Object.entries(config.encodings ?? {}), ...lower.encodings],
    padLineNumbers: config.padLineNumbers ?? lower.padLineNumbers,
    numberEvery: config.numberEvery ?? lower.numberEvery,
    repeats: config.repeats ?? lower.repeats,
    bounds: withBounds(lower.bounds, config.bounds),
  };
}

function loanOf(plugin: Plugin): [string, Loan][] {
  if (!("lends" in plugin && plugin.lends)) return [];
  // JSON has no Infinity.
  const finite = Object.entries(plugin.bounds).map(([name, value]) => [name, Math.min(value, Number.MAX_VALUE)]);
  return [[plugin.name, { module: plugin.lends.href, bounds: Object.fromEntries(finite), options: plugin.options }]];
}

function withBounds<Bounds extends object>(defaults: Bounds, given: object = {}): Bounds {
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

function byKind(plugins: Plugins["plugins"]): Plugins {
  return {
    plugins,
    openers: plugins.filter((plugin) => "open" in plugin),
    projectors: plugins.filter((plugin) => "project" in plugin),
    editors: plugins.filter((plugin) => "plan" in plugin),
    guards: plugins.filter((plugin) => "check" in plugin),
  };
}

/** The setup with only these editors. A plugin that loses its tool keeps any other job that it has. */
export function withEditors(setup: Setup, editors: readonly Editor[]): Setup {
  const working: Plugin[] = [...editors, ...setup.openers, ...setup.projectors, ...setup.guards];
  const plugins = setup.plugins.filter(({ name }) => working.some((plugin) => plugin.name === name));
  return { ...setup, plugins, editors };
}

/** The editors that a model is told of. One that keeps out of the prompt is among them if `asked` for, or if none is `edit`. */
export function declaredEditors({ editors }: Setup, asked: (tool: string) => boolean = () => false): Editor[] {
  const hasEdit = editors.some((editor) => editor.tool.name === "edit");
  return editors.filter((editor) => editor.declared !== false || !hasEdit || asked(editor.tool.name));
}

/** What the plugins' labels may have added to a path. */
export function labelPatternsOf(setup: Setup): RegExp[] {
  return setup.plugins.flatMap((plugin) => plugin.labelPattern ?? []);
}
