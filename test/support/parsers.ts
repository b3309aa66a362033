import { inject } from "vitest";

const BUILT_IN = new URL("../../projectors/", import.meta.url).href;

const throughJson = (value) => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

/**
 * The config, with the built-in parsers that it isolates called in this process, which saves a third of a second a
 * read. The slow suite runs the same tests with real children. So does any test that sets a bound that only a kill
 * can enforce: `timeoutMs` or `memoryBytes`.
 */
export function withParsersInProcess(config) {
  return inject("realChildren") || !config.plugins ? config : { ...config, plugins: config.plugins.map(inProcess) };
}

function inProcess(plugin) {
  const { timeoutMs, memoryBytes } = plugin.options?.bounds ?? {};
  if (!plugin.project || timeoutMs !== undefined || memoryBytes !== undefined) return plugin;
  return {
    ...plugin,
    project(input, context) {
      async function isolate(module, options) {
        if (!module.href.startsWith(BUILT_IN)) return context.isolate(module, options);
        const projection = await (await import(module.href)).default(input, throughJson(options));
        return projection?.inner ? projection : throughJson(projection);
      }
      return plugin.project(input, { ...context, isolate });
    },
  };
}
