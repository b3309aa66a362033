import tapable from "tapable";
import type { Setup } from "./config/setup.ts";
import type { Shown, Write } from "./contract/writing.ts";
import { runGuard } from "./edit/guards.ts";
import type { Host } from "./host.ts";
import type { Job } from "./read/job.ts";
import { type Answer, runOpener, runProjector } from "./read/run-plugin.ts";
import type { Source } from "./read/source.ts";
import { messageOf } from "./text/words.ts";

/** The plugins in force, as the hooks that the pipelines call. List order is the only precedence. */
export interface Registry {
  readonly setup: Setup;
  readonly host: Host;
  /** The first answer wins. */
  open(url: string, job: Job): Promise<Answer | undefined>;
  project(source: Source, job: Job): Promise<Answer | undefined>;
  /** Asks every guard, and returns their notes. A veto throws. */
  check(write: Write, signal: AbortSignal): Promise<string[]>;
  /** The bracketed first line for lines that the model is about to see. */
  label(shown: Shown): Promise<string>;
}

export function createRegistry(setup: Setup, host: Host): Registry {
  const open = new tapable.AsyncSeriesBailHook<[string, Job], Answer | undefined>(["url", "job"]);
  const project = new tapable.AsyncSeriesBailHook<[Source, Job], Answer | undefined>(["source", "job"]);
  const check = new tapable.AsyncSeriesHook<[Write, string[], AbortSignal]>(["write", "notes", "signal"]);
  const label = new tapable.AsyncSeriesWaterfallHook<[string, Shown]>(["header", "shown"]);

  for (const plugin of setup.plugins) {
    const { name, bounds } = plugin;
    if ("open" in plugin)
      open.tapPromise(
        name,
        signed(name, (url, job) => runOpener(plugin, url, job)),
      );
    if ("project" in plugin)
      project.tapPromise(
        name,
        signed(name, (source, job) => runProjector(plugin, source, job)),
      );
    if ("check" in plugin)
      check.tapPromise(
        name,
        signed(name, (write, notes, signal) => runGuard(plugin, write, notes, signal)),
      );
    if (plugin.label) {
      label.tapPromise(name, async (header, shown) => {
        try {
          return (await plugin.label?.(header, shown, { journal: host.journal(name), bounds })) || header;
        } catch (error) {
          // The file may be written by now, so a fault here must not read as a refusal.
          return `${header} (${name} failed: ${messageOf(error)})`;
        }
      });
    }
  }

  return {
    setup,
    host,
    open: (url, job) => open.promise(url, job),
    project: (source, job) => project.promise(source, job),
    async check(write, signal) {
      const notes: string[] = [];
      await check.promise(write, notes, signal);
      return notes;
    },
    label: async (shown) => `[${await label.promise(shown.file.path, shown)}]`,
  };
}

/** Puts the plugin's name on its errors. */
function signed<Args extends unknown[], Result>(name: string, tap: (...args: Args) => Promise<Result>) {
  return (...args: Args): Promise<Result> =>
    tap(...args).catch((cause) => {
      throw new Error(`${name}: ${messageOf(cause)}`, { cause });
    });
}
