import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Route } from "../../config/route.ts";
import type { Setup } from "../../config/setup.ts";
import { formatBytes } from "../../messages/words.ts";
import type { Configuration } from "./configure.ts";

/** The text of /splice. `editors` are the editing tools that the model has, or undefined if editing is off. */
export function describeStatus(
  { setup, warnings }: Configuration,
  model: string,
  route: Route,
  editors: readonly string[] | undefined,
): string {
  const tools = route.setup ? ["read", ...(editors ?? [])].join(", ") : "Pi's own read and edit";
  return [
    `${model} gets ${tools} (${route.reason}).${editors ? "" : " Editing is turned off."}`,
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...[...Map.groupBy(setup.plugins, ({ origin }) => origin)].map(
      ([origin, plugins]) => `Plugins (${origin}): ${plugins.map(({ name }) => name).join(", ")}`,
    ),
    ...setup.plugins.flatMap(({ name, needs }) =>
      (needs?.programs ?? []).flatMap((program) => (isInstalled(program) ? [] : `${name} needs ${program} (missing)`)),
    ),
    "/splice NAME gives a plugin's bounds, checks and needs. /splice core gives the shared bounds.",
  ].join("\n");
}

/** The text of /splice NAME. */
export function describePlugin({ plugins, bounds }: Setup, name: string): string {
  if (name === "core") return `core\n  ${describeBounds(bounds)}`;
  const plugin = plugins.find((plugin) => plugin.name === name);
  if (plugin) return linesOf(plugin).join("\n");
  return `No plugin in force is named ${name}. Try core, ${plugins.map(({ name }) => name).join(", ")}.`;
}

function linesOf({ name, summary, origin, bounds, checks = {}, needs = {} }: Setup["plugins"][number]): string[] {
  const { programs = [], network } = needs;
  const reach = ["public addresses", ...(network?.allow ?? []), ...(network?.proxy ? ["by proxy"] : [])];
  const facts = {
    checks: Object.keys(checks),
    programs: programs.map((program) => (isInstalled(program) ? program : `${program} (missing)`)),
    network: network ? reach : [],
  };
  const listed = Object.entries(facts).flatMap(([title, items]) =>
    items.length ? `${title}: ${items.join(", ")}` : [],
  );
  return [
    `${name}: ${summary} (${origin})`,
    `  ${describeBounds(bounds)}`,
    ...(listed.length ? [`  ${listed.join("; ")}`] : []),
  ];
}

function describeBounds(bounds: object): string {
  return Object.entries(bounds)
    .map(([name, value]) => `${name} ${formatBound(name, value)}`)
    .join(", ");
}

export function formatBound(name: string, value: number): string {
  return /bytes$/i.test(name) && value < Infinity ? formatBytes(value) : String(value);
}

function isInstalled(program: string): boolean {
  const places = [
    ...(process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program)),
    ...(/[\\/]/.test(program) ? [program] : []),
  ];
  return places.some((place) => existsSync(place) || existsSync(`${place}.exe`));
}
