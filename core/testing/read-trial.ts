import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Config } from "../contract/config.ts";
import type { Omission, Projector } from "../contract/reading.ts";
import { messageOf } from "../messages/words.ts";
import { Standalone } from "./standalone.ts";

export interface Outcome {
  /** The result, or the refusal. */
  readonly text: string;
  readonly refused: boolean;
  /** Whether the projector gave an answer. */
  readonly projected: boolean;
  readonly omissions: readonly Omission[];
}

interface ReadSample {
  readonly name: string;
  readonly content: string | Uint8Array;
  readonly selector?: string;
  readonly find?: string;
}

/** Reads one sample, or a variation of it, with the projector over the default plugins. */
export class ReadTrial {
  readonly projector: Projector;
  readonly sample: ReadSample & { readonly content: Uint8Array };
  private readonly defaults: Config;
  private readonly folder: string;

  constructor(projector: Projector, { name, content, selector, find }: ReadSample, defaults: Config, folder: string) {
    this.projector = projector;
    this.sample = { name: basename(name), content: Buffer.from(content), selector, find };
    this.defaults = defaults;
    this.folder = folder;
  }

  async read(changes: Partial<ReadSample & { projector: Projector; signal: AbortSignal }> = {}): Promise<Outcome> {
    const { name, content, selector, find, projector = this.projector, signal } = { ...this.sample, ...changes };
    let projected = false;
    const watched: Projector = {
      ...projector,
      async project(input, context) {
        const projection = await projector.project(input, context);
        projected ||= projection !== undefined;
        return projection;
      },
    };
    if (projector.scan)
      watched.scan = (input, context) => {
        const sections = projector.scan?.(input, context);
        projected ||= sections !== undefined;
        return sections;
      };
    await writeFile(join(this.folder, name), content);
    const pipelines = new Standalone(this.folder, [this.defaults, { plugins: [watched] }]);
    return pipelines.read({ path: name, selector, find }, signal).then(
      ({ text, details }) => ({ text, refused: false, projected, omissions: details?.omissions ?? [] }),
      (error) => ({ text: messageOf(error), refused: true, projected, omissions: [] }),
    );
  }
}
