import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { matchesGlob } from "../../matching/glob.ts";

/** Pi registers both on every system, unless a list of tools leaves one out. */
const SHELLS = ["bash", "powershell"];

const valuesOf = (...flags: string[]): string[] =>
  process.argv.filter((_, at, args) => flags.includes(args[at - 1]!)).flatMap((list) => list.split(","));

/** Whether the user named a tool. Being active proves nothing, as ours start so and a resume restores them. */
export function isRequested(pi: ExtensionAPI, tool: string): boolean {
  const named = [...valuesOf("--tools", "-t"), ...(pi.getSettings().defaultTools ?? [])];
  if (named.some((name) => matchesGlob(name.trim().replace(/^\+/, ""), tool))) return true;
  // A program that embeds Pi, as one that runs subagents does, gives its list with no flag. Only what it names is left.
  const left = pi.getAllTools().map(({ name }) => name);
  const hasList = SHELLS.some((name) => !left.includes(name)) && valuesOf("--exclude-tools", "-xt").length === 0;
  return hasList && left.includes(tool) && !named.some((name) => name.startsWith("-"));
}
