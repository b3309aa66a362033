import tapable from "tapable";
import type { Setup } from "../config/setup.ts";
import { callGuard } from "./guards.ts";
import type { Host } from "./host.ts";
import { callLabel } from "./labels.ts";
import { callLocator } from "./locators.ts";
import { callOpener, callProjector } from "./readers.ts";
import { type HookCall, runHook } from "./runner.ts";

/** The first answer wins. */
const FIRST = tapable.AsyncSeriesBailHook;
/** Each plugin's answer is the next one's first argument. */
const CHAIN = tapable.AsyncSeriesWaterfallHook;

/** Each hook, by the name of the plugin's function: how its plugins combine, how to call one, and who else has it. */
const HOOKS = {
  open: [FIRST, callOpener],
  project: [FIRST, callProjector],
  locate: [FIRST, callLocator, "project"],
  check: [CHAIN, callGuard],
  label: [CHAIN, callLabel],
} as const;

type HookOf<Row> = Row extends readonly [unknown, (plugin: never, ...args: infer Args) => infer Call, ...unknown[]]
  ? (...args: Args) => Promise<Call extends HookCall<infer Answer> ? Answer : undefined>
  : never;

/** The plugins in force, as the hooks that the pipelines call. List order is the only precedence. */
export type Registry = { readonly setup: Setup; readonly host: Host } & {
  readonly [Name in keyof typeof HOOKS]: HookOf<(typeof HOOKS)[Name]>;
};

export function createRegistry(setup: Setup, host: Host): Registry {
  const hooks = Object.entries(HOOKS).map(([name, [Hook, call, key = name]]) => {
    const hook = new Hook<[unknown, unknown, unknown], unknown>(["first", "second", "third"]);
    for (const plugin of setup.plugins.filter((plugin) => plugin[key as keyof typeof plugin]))
      hook.tapPromise(plugin.name, (...args) => runHook(plugin, () => Reflect.apply(call, null, [plugin, ...args])));
    return [name, hook.promise.bind(hook)];
  });
  return { setup, host, ...Object.fromEntries(hooks) };
}
