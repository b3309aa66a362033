import type { TSchema } from "@sinclair/typebox";
import { Value } from "@sinclair/typebox/value";
import type { Config } from "../contract/config.ts";
import type { Plugin } from "../contract/plugin.ts";
import { encodingFault } from "../files/encoding.ts";
import { nearMisses } from "./near-misses.ts";
import { ConfigSchema, KINDS, type Kind, optionsSchema, pluginSchema } from "./schemas.ts";
import { flatten, type Layer } from "./setup.ts";

/** Tools of Pi's that an editor must not take over. */
const RESERVED_TOOLS = ["read", "write", "bash", "grep", "find", "ls"];

/** What is wrong with a config that is to go over the `lower` layers. */
export async function faultsOfConfig(
  value: unknown,
  lower: readonly Layer[],
  foreignTools: readonly string[] = [],
): Promise<string[]> {
  const malformed = mismatches(ConfigSchema, value);
  if (malformed.length > 0) return malformed;
  const config = value as Config;
  const plugins = config.plugins ?? [];
  const broken = plugins.flatMap(faultsOfPlugin);
  if (broken.length > 0) return broken;

  const layers = [...lower, { origin: "", config }];
  const editors = pluginsIn(layers).filter((plugin) => "plan" in plugin);
  const tools = flatten(layers).editors.map((editor) => editor.tool.name);
  const routed = (config.models ?? []).flatMap((rule) => rule.editors);
  const encodings = await Promise.all(Object.values(config.encodings ?? {}).map(encodingFault));
  return [
    ...repeated(plugins.map((plugin) => plugin.name)).map((name) => `two plugins are named ${name}`),
    ...repeated([...new Set([...RESERVED_TOOLS, ...foreignTools]), ...tools]).map(
      (name) => `the tool name ${name} is taken`,
    ),
    ...unknownNames("editor", routed, editors),
    ...encodings.filter((fault) => fault !== undefined),
  ];
}

function faultsOfPlugin(value: unknown, index: number): string[] {
  if (typeof value === "function") return [`plugins[${index}] is a function; call it, as in ${value.name || "pdf"}()`];
  if (typeof value === "string") return [`plugins[${index}] is a name; import its factory and call it, as in pdf()`];
  // The copy is what would be in force. It has no inherited methods.
  const plugin = { ...(value as Plugin) };
  const kinds = (Object.keys(KINDS) as Kind[]).filter((kind) => kind in plugin);
  const faults = kinds.length
    ? kinds.flatMap((kind) => mismatches(pluginSchema(kind), plugin))
    : [`must be a plain object with one of the functions ${Object.keys(KINDS).join(", ")}`];
  if (faults.length === 0) faults.push(...faultsOfOptions(plugin));
  if (faults.length > 0) faults.push(...nearMisses(plugin));
  return faults.map((fault) => `${plugin.name ? `plugin ${plugin.name}` : `plugins[${index}]`}: ${fault}`);
}

function faultsOfOptions(plugin: Plugin): string[] {
  const options = plugin.options ?? {};
  return typeof options === "object" ? mismatches(optionsSchema(plugin), options) : ["its options must be an object"];
}

/** Every plugin that a layer lists, even if a later one disables it. */
export function pluginsIn(layers: readonly Layer[]): Plugin[] {
  return layers.flatMap(({ config }) => config.plugins ?? []);
}

export function unknownNames(noun: string, names: readonly string[], plugins: readonly Plugin[]): string[] {
  const valid = [...new Set(plugins.map((plugin) => plugin.name))];
  return names
    .filter((name) => !valid.includes(name))
    .map((name) => `unknown ${noun} "${name}" (valid: ${valid.join(", ")})`);
}

export function repeated(names: readonly string[]): string[] {
  return names.filter((name, index) => names.indexOf(name) < index);
}

/** TypeBox's errors, in words that name the place and the valid choices. */
export function mismatches(schema: TSchema, value: unknown): string[] {
  const faults = [...Value.Errors(schema, value)].flatMap(({ keyword, schemaPath, instancePath, params, message }) => {
    const place = instancePath
      .slice(1)
      .replace(/\/(\d+)/g, "[$1]")
      .replaceAll("/", ".");
    const schemaAt = (path: string) =>
      Value.Pointer.Get(schema, path.slice(1)) as { properties: object; description?: string };
    // An unknown key is reported twice, and TypeBox stops after a few errors. This form comes first.
    if (keyword === "boolean") {
      const valid = Object.keys(schemaAt(schemaPath.replace(/\/[^/]*$/, "")).properties);
      return `unknown key "${place}" (valid: ${valid.join(", ")})`;
    }
    if (keyword === "additionalProperties" || keyword === "anyOf") return [];
    const choices = keyword === "const" || keyword === "enum" ? Object.values(params).flat() : undefined;
    const wanted = choices?.map((choice) => JSON.stringify(choice)).join(" or ") ?? schemaAt(schemaPath)?.description;
    const rule = wanted ? `must be ${wanted}` : message;
    return `${place} ${rule}`.trim();
  });
  return [...new Set(faults)];
}
