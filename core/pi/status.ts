import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Route } from "../config/route.ts";
import type { Setup } from "../config/setup.ts";
import { formatBytes } from "../text/words.ts";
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
    "",
    "core",
    `  ${describeBounds(setup.bounds)}`,
    ...setup.plugins.flatMap(describePlugin),
  ].join("\n");
}

function describePlugin({
  name,
  summary,
  origin,
  bounds,
  checks = {},
  needs = {},
}: Setup["plugins"][number]): string[] {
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
