import { statSync } from "node:fs";
import { join } from "node:path";
import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { messageOf } from "../../core/messages/words.ts";
import { PACKAGE_ROOT } from "../../test/support/scripted/scripted-pi.ts";
import { userPath } from "../user-path.ts";

export const DIR_HELP = "  --dir FOLDER      Where runs/ and published/ are (default: the package's bench/)";

export function parseFlags<Options extends ParseArgsOptionsConfig>(args: string[], options: Options, names = 0) {
  try {
    const config = { args, options: { ...options, dir: { type: "string" } }, allowPositionals: true } as const;
    const { values, positionals } = parseArgs(config);
    if (positionals.length > names) throw new Error(`Unexpected argument '${positionals[names]}'`);
    const empty = Object.entries(values).find(([, value]) => [value].flat().includes(""));
    if (empty) throw new Error(`Option '--${empty[0]}' is empty`);
    const { dir } = values as { dir?: string };
    if (dir && statSync(userPath(dir), { throwIfNoEntry: false })?.isFile())
      throw new Error("Option '--dir' names a file");
    return { values, name: positionals[0], home: dir ? userPath(dir) : join(PACKAGE_ROOT, "bench") };
  } catch (error) {
    // Past its first sentence, Node's message is advice that does not apply here.
    throw new Error(`${messageOf(error).split(/\.\s/)[0]}. See --help.`);
  }
}

export function wholeNumber(flag: string, given: string, least: number, most: number): number {
  if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
  throw new Error(`--${flag} takes a whole number from ${least} to ${most}, not "${given}".`);
}
