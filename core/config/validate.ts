import type { Config } from "../contract/config.ts";
import type { Plugin } from "../contract/plugin.ts";
import { encodingFault } from "../files/encoding.ts";
import { mismatches, sift } from "./mismatches.ts";
import { nearMisses } from "./near-misses.ts";
import { ConfigSchema, KINDS, type Kind, optionsSchema, pluginSchema } from "./schemas.ts";
import { flatten, type Layer } from "./setup.ts";

/** Tools of Pi's that an editor must not take over. */
const RESERVED_TOOLS = ["read", "write", "bash", "grep", "find", "ls"];

export interface Fault {
  readonly text: string;
  /** Whether a whole plugin is left out for it. */
  readonly losesPlugin?: boolean;
  /** What is left out is a guard, or could be meant as one. It has a name if no plugin beside it has that name. */
  readonly guard?: { readonly name?: string };
}

/** All that is sound in a config that is to go over the `lower` layers, and what is wrong with the rest. */
export async function soundPart(
  given: { readonly plugins?: unknown },
  lower: readonly Layer[],
  foreignTools: readonly string[] = [],
): Promise<{ config: Config; faults: Fault[] }> {
  const faults: Fault[] = [];
  const isSound = (texts: readonly string[]): boolean => {
    faults.push(...texts.map((text) => ({ text })));
    return texts.length === 0;
  };
  const listed: unknown[] = Array.isArray(given.plugins) ? given.plugins : [];
  const unlisted = { ...given, plugins: listed === given.plugins ? [] : given.plugins };
  const rest = sift(ConfigSchema, unlisted, (text, lost) => {
    const holdsGuard = [lost].flat().some((item) => typeof item === "function" || "check" in Object(item));
    faults.push({ text, guard: holdsGuard ? {} : undefined });
  }) as Config;

  const plugins: Plugin[] = [];
  const layersWith = (...more: Plugin[]): Layer[] => [
    ...lower,
    { origin: "", config: { disable: rest.disable, plugins: [...plugins, ...more] } },
  ];
  for (const [index, value] of listed.entries()) {
    const plugin = value as Plugin;
    const name = typeof plugin?.name === "string" && typeof value === "object" ? plugin.name : "";
    const isSecond = plugins.some((other) => other.name === name);
    const { fatal, harmless } = faultsOfPlugin(value, name ? `plugin ${name}` : `plugins[${index}]`);
    if (fatal.length === 0 && isSecond) fatal.push(`two plugins are named ${name}`);
    if (fatal.length === 0) fatal.push(...takenTools(layersWith(plugin), foreignTools));
    if (fatal.length === 0) plugins.push(plugin);
    else {
      const guard = mayBeGuard(value) ? { name: (!isSecond && name) || undefined } : undefined;
      faults.push({ text: fatal.join("; "), losesPlugin: true, guard });
    }
    isSound(harmless);
  }

  const known = layersWith().flatMap(({ config }) => config.plugins ?? []);
  const editors = known.filter((plugin) => "plan" in plugin);
  isSound(unknownNames("plugin", rest.disable ?? [], known).map((text) => `disable: ${text}`));
  const models = rest.models?.filter((rule) => isSound(unknownNames("editor", rule.editors ?? [], editors)));
  const encodings: Record<string, string> = {};
  for (const [pattern, encoding] of Object.entries(rest.encodings ?? {}))
    if (isSound(await faultsOfEncoding(pattern, encoding))) encodings[pattern] = encoding;
  return { config: { ...rest, plugins, models, encodings }, faults };
}

/** A plugin still works with a `harmless` fault, which is a key that it does not know. */
function faultsOfPlugin(value: unknown, title: string): { fatal: string[]; harmless: string[] } {
  if (typeof value === "function" || typeof value === "string") {
    const cure = typeof value === "string" ? "name; import its factory and call it" : "function; call it, with ()";
    return { fatal: [`${title} is a ${cure}`], harmless: [] };
  }
  const titled = (faults: readonly string[]): string[] => faults.map((fault) => `${title}: ${fault}`);
  // The copy is what would be in force. It has no inherited methods.
  const plugin = { ...(value as Plugin) };
  const kinds = kindsOf(plugin);
  const broken = kinds.length
    ? kinds.flatMap((kind) => mismatches(pluginSchema(kind), plugin))
    : [`must be a plain object with one of the functions ${Object.keys(KINDS).join(", ")}`];
  const options = plugin.options ?? {};
  if (typeof options !== "object") broken.push("its options must be an object");
  if (broken.length > 0) return { fatal: titled([...broken, ...nearMisses(plugin)]), harmless: [] };

  const fatal = titled(mismatches(optionsSchema(plugin, true), options));
  const unknown = fatal.length > 0 ? [] : mismatches(optionsSchema(plugin, false), options);
  return { fatal, harmless: titled([...unknown, ...nearMisses(plugin)]) };
}

function kindsOf(plugin: object): Kind[] {
  return (Object.keys(KINDS) as Kind[]).filter((kind) => kind in plugin);
}

/** Anything could be one, unless it is plainly of another kind, or is what `flag && plugin()` leaves. */
function mayBeGuard(value: unknown): boolean {
  const kinds = kindsOf(Object(value));
  return kinds.length > 0 ? kinds.includes("check") : value !== false && value !== null;
}

function takenTools(layers: readonly Layer[], foreignTools: readonly string[]): string[] {
  const names = [
    ...new Set([...RESERVED_TOOLS, ...foreignTools]),
    ...flatten(layers).editors.map((editor) => editor.tool.name),
  ];
  return names.flatMap((name, index) => (names.indexOf(name) < index ? `the tool name ${name} is taken` : []));
}

function unknownNames(noun: string, names: readonly string[], plugins: readonly Plugin[]): string[] {
  const valid = [...new Set(plugins.map((plugin) => plugin.name))];
  return names
    .filter((name) => !valid.includes(name))
    .map((name) => `unknown ${noun} "${name}" (valid: ${valid.join(", ")})`);
}

async function faultsOfEncoding(pattern: string, encoding: string): Promise<string[]> {
  const fault = /^!(?!\()|\\\w|\\\*/.test(pattern)
    ? `the pattern ${JSON.stringify(pattern)} must have / between folders, and no leading !`
    : await encodingFault(encoding);
  return fault ? [fault] : [];
}
