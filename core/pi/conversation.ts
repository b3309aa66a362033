import { type ExtensionAPI, type ExtensionContext, withFileMutationQueue } from "@earendil-works/pi-coding-agent";
import { lazy } from "../async/lazy.ts";
import type { Setup } from "../config/setup.ts";
import type { Editor } from "../contract/writing.ts";
import type { EditCall, EditResult } from "../edit/edit.ts";
import type { UndoHistory } from "../edit/undo.ts";
import type { Host } from "../plugins/host.ts";
import type { Registry } from "../plugins/registry.ts";
import type { ReadCall } from "../read/read.ts";
import type { ReadResult } from "../read/result.ts";
import { openJournals } from "./journals.ts";

const loadPipelines = lazy(() => import("./pipelines.ts"));

/** The state of one Pi conversation. Modules outlive conversations, so none of this may live in one. */
export class Conversation {
  cwd = process.cwd();
  /** Whether the model was told of a tool. */
  offers: Host["offers"] = () => false;
  private readonly pi: ExtensionAPI;
  private current: Setup;
  private registry: Registry | undefined;
  private journals: Host["journal"] | undefined;
  private history: UndoHistory | undefined;

  constructor(pi: ExtensionAPI, setup: Setup) {
    this.pi = pi;
    this.current = setup;
  }

  /** The plugins in force for the current model. */
  get setup(): Setup {
    return this.current;
  }

  set setup(setup: Setup) {
    this.current = setup;
    this.registry = undefined;
  }

  /** To be called whenever the active branch may be another. */
  enter(ctx: ExtensionContext): void {
    this.cwd = ctx.cwd;
    this.journals = undefined;
    this.registry = undefined;
  }

  async read<Image>(args: unknown, ctx: ExtensionContext, call: ReadCall<Image>): Promise<ReadResult | Image> {
    return (await loadPipelines()).read(args, await this.registryFor(ctx), call);
  }

  async edit(editor: Editor, args: unknown, ctx: ExtensionContext, call: EditCall): Promise<EditResult> {
    const { edit, UndoHistory } = await loadPipelines();
    const registry = await this.registryFor(ctx);
    this.history ??= new UndoHistory();
    return edit(editor, args, registry, {
      ...call,
      onWritten: (outcomes) => this.history?.remember(outcomes, registry),
    });
  }

  async undo(ctx: ExtensionContext): Promise<EditResult> {
    this.history ??= new (await loadPipelines()).UndoHistory();
    return this.history.undo(await this.registryFor(ctx), new AbortController().signal);
  }

  private async registryFor(ctx: ExtensionContext): Promise<Registry> {
    const { createRegistry } = await loadPipelines();
    this.journals ??= openJournals(this.pi, ctx);
    this.registry ??= createRegistry(this.current, {
      cwd: ctx.cwd,
      offers: (tool) => this.offers(tool),
      journal: this.journals,
      lock: withFileMutationQueue,
    });
    return this.registry;
  }
}
