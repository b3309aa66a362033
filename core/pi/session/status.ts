import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { SessionEntry, SlashCommandInfo } from "@earendil-works/pi-coding-agent";
import { isMissingGuard } from "../../config/missing-guard.ts";
import type { Route } from "../../config/route.ts";
import type { Setup } from "../../config/setup.ts";
import type { EditDetails } from "../../edit/details.ts";
import { formatBytes } from "../../messages/words.ts";
import type { ReadDetails } from "../../read/result.ts";
import type { Configuration } from "./configure.ts";

export interface Status extends Configuration {
  readonly model: string;
  readonly route: Route;
  /** Our tools that the model has. */
  readonly tools: readonly string[];
  readonly canEdit: boolean;
  readonly commands: readonly SlashCommandInfo[];
  /** The conversation's active branch. */
  readonly entries: readonly SessionEntry[];
  /** Every editing tool of ours. */
  readonly editors: readonly string[];
}

/** The text of /splice. */
export function describeStatus(status: Status): string {
  const { setup, files, warnings, model, route, tools, canEdit, commands } = status;
  const ours = `${new Intl.ListFormat("en").format(tools) || "no tool"} from pi-splice`;
  const packaged = setup.plugins.filter((plugin) => plugin.origin === "installed package" && !isMissingGuard(plugin));
  const missing = setup.plugins.flatMap(({ name, needs }) =>
    (needs?.programs ?? []).flatMap((program) =>
      isInstalled(program) ? [] : `${name} needs the program ${program}, which is not installed.`,
    ),
  );
  const paragraphs = [
    [
      `${model} gets ${route.setup ? ours : "Pi's own read and edit"}${route.rule ? `, by ${route.rule}` : ""}.`,
      ...(canEdit ? [] : ["Editing is turned off in Pi."]),
      ...(route.setup ? abilitiesOf(route.setup) : []),
    ],
    [
      `Config files in force: ${files.join(", then ") || "none"}.`,
      ...listing(
        "Plugins from installed packages:",
        packaged.map(({ name }) => name),
      ),
      ...[...warnings, ...missing].map((warning) => `Warning: ${warning}`),
    ],
    countsOf(status),
    [
      ...commands.map(({ name, description = "" }) => [name, description]),
      ["splice plugins", "List the plugins by name"],
      ["splice NAME", "Give a plugin's limits; core gives the shared ones"],
    ].map(([name, description]) => `/${name!.padEnd(16)}${description}`),
  ];
  return paragraphs.map((lines) => lines.join("\n")).join("\n\n");
}

/** From the stored results, so a script's calls, which have none, are not counted. */
function countsOf({ entries, editors }: Status): string[] {
  let [repeats, unquoted, calls, refused] = [0, 0, 0, 0];
  for (const entry of entries) {
    if (entry.type !== "message" || entry.message.role !== "toolResult") continue;
    const { toolName, isError, details } = entry.message;
    if (toolName === "read") repeats += (Object(details) as Partial<ReadDetails>).repeats ?? 0;
    if (!editors.includes(toolName)) continue;
    const { files } = Object(details) as Partial<EditDetails>;
    calls++;
    // A hook can make an error of a call that has written.
    if (Array.isArray(files)) for (const file of files) unquoted += file.unquoted ?? 0;
    else if (isError) refused++;
  }
  return [
    "In this conversation:",
    `  Lines not sent again: ${repeats}`,
    `  Lines moved or deleted without retyping: ${unquoted}`,
    `  Edit calls refused: ${refused} of ${calls}`,
  ];
}

function abilitiesOf({ projectors, openers, guards }: Setup): string[] {
  // What a summary has in brackets is for the model.
  const summaryOf = ({ summary }: { summary: string }): string => summary.replace(/ \(.*\)$/, "");
  const readers = [...new Set([...projectors, ...openers])];
  const [onRequest, always] = [
    readers.filter(({ parts }) => parts?.required),
    readers.filter(({ parts }) => !parts?.required),
  ];
  return [
    ...listing("Reads", ["text", "images", ...always.map(summaryOf)]),
    ...listing("Reads by outline or part:", onRequest.map(summaryOf)),
    ...listing("Checks each edit:", guards.filter((guard) => !isMissingGuard(guard)).map(summaryOf)),
  ];
}

/** One line, or none if there are no items. */
function listing(title: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`${title} ${items.join(", ")}.`] : [];
}

/** The text of /splice NAME. */
export function describePlugin({ plugins, bounds }: Setup, name: string): string {
  const plugin = plugins.find((plugin) => plugin.name === name);
  if (plugin) return linesOf(plugin).join("\n");
  if (name === "core") return `core\n  ${describeBounds(bounds)}`;
  if (name === "plugins") return plugins.map((plugin) => linesOf(plugin)[0]).join("\n");
  return `No plugin in force is named ${name}. Try plugins, core, ${plugins.map(({ name }) => name).join(", ")}.`;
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
