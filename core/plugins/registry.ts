import type { Selector } from "../address/selector.ts";
import type { Setup } from "../config/setup.ts";
import type { Conventions, Located, Outline } from "../contract/places.ts";
import type { Recall, Shown, TextFile } from "../contract/shown.ts";
import type { Write } from "../contract/writing.ts";
import { shortPath } from "../files/paths.ts";
import type { Source } from "../files/source.ts";
import type { Range } from "../text/ranges.ts";
import { callGuard, type GuardNote } from "./guards.ts";
import type { Host } from "./host.ts";
import { callLabel, callRecall, callWarm } from "./labels.ts";
import { callAbout, callLocator } from "./locators.ts";
import { type Answer, type Budget, callOpener, callProjector } from "./readers.ts";
import { firstAnswer, runHook } from "./runner.ts";

/** The plugins in force, as the hooks that the pipelines call. List order is the only precedence. */
export class Registry {
  readonly setup: Setup;
  readonly host: Host;

  constructor(setup: Setup, host: Host) {
    this.setup = setup;
    this.host = host;
  }

  open(selector: Selector, budget: Budget): Promise<Answer | undefined> {
    return firstAnswer(this.setup.openers, (opener) => callOpener(opener, selector, budget));
  }

  project(source: Source, selector: Selector, budget: Budget): Promise<Answer | undefined> {
    return firstAnswer(this.setup.projectors, (projector) => callProjector(projector, source, selector, budget));
  }

  locate(place: string, file: TextFile, signal: AbortSignal): Promise<Located | undefined> {
    return firstAnswer(this.setup.projectors, (projector) => callLocator(projector, place, file, signal));
  }

  outline(file: TextFile, signal: AbortSignal): Promise<Outline | undefined> {
    return firstAnswer(
      this.setup.projectors,
      (projector) =>
        projector.outline && callAbout(projector, file, signal, (context) => projector.outline!(file, context)),
    );
  }

  conventions(file: TextFile, lines: readonly Range[], signal: AbortSignal): Promise<Conventions | undefined> {
    return firstAnswer(
      this.setup.projectors,
      (projector) =>
        projector.conventions &&
        callAbout(projector, file, signal, (context) => projector.conventions!(file, lines, context)),
    );
  }

  /** The note of each guard that has one. A veto throws. */
  async check(write: Write, signal: AbortSignal): Promise<GuardNote[]> {
    const notes: GuardNote[] = [];
    for (const guard of this.setup.guards) {
      const note = await runHook(guard, () => callGuard(guard, write, signal));
      if (note) notes.push(note);
    }
    return notes;
  }

  /** Tells each plugin what the model is shown, and gives the header as they leave it. Only `editor` gets the facts. */
  async label(shown: Shown, editor?: string): Promise<string> {
    let header = shortPath(shown.file.path, this.host.cwd);
    for (const plugin of this.setup.plugins) {
      const told = plugin.name === editor ? shown : { ...shown, facts: undefined };
      header = (await runHook(plugin, () => callLabel(plugin, header, told, this.host))) || header;
    }
    if (!shown.write && !shown.headless) this.host.beforeEdits?.(() => this.warm(shown.file));
    return header;
  }

  recall(): Promise<Recall | undefined> {
    return firstAnswer(this.setup.plugins, (plugin) => callRecall(plugin, this.host));
  }

  private async warm(file: TextFile): Promise<void> {
    await Promise.all(this.setup.plugins.map((plugin) => runHook(plugin, () => callWarm(plugin, file))));
  }
}
