import {
  type ExtensionAPI,
  type ExtensionContext,
  type ExtensionToolContext,
  withFileMutationQueue,
} from "@earendil-works/pi-coding-agent";
import { lazy } from "../../async/lazy.ts";
import type { Setup } from "../../config/setup.ts";
import type { Editor } from "../../contract/writing.ts";
import type { EditCall, EditResult } from "../../edit/edit.ts";
import type { AskToRead } from "../../edit/refusal.ts";
import type { Host } from "../../plugins/host.ts";
import type { Registry } from "../../plugins/registry.ts";
import type { ReadCall } from "../../read/read.ts";
import type { ReadResult } from "../../read/result.ts";
import { ProxyCalls } from "../hooks/proxy-calls.ts";
import { ReadPermissions } from "../hooks/read-permissions.ts";
import { Journals } from "./journals.ts";
import { SentReads } from "./sent-reads.ts";
import { ConversationLog } from "./write-log.ts";

const loadPipelines = lazy(() => import("./pipelines.ts"));
/** By then a read has answered, and the model is thinking. */
const WARM_AFTER_MS = 100;

/** The state of one Pi conversation. Modules outlive conversations, so none of this may live in one. */
export class Conversation {
  cwd = process.cwd();
  /** The plugins in force for the current model. */
  setup: Setup;
  /** Whether the model was told of a tool. */
  offers: Host["offers"] = () => false;
  /** Loads the code that runs an edit. */
  loadEditing = async (): Promise<unknown> => undefined;
  readonly log: ConversationLog;
  readonly proxyCalls: ProxyCalls;
  readonly sentReads: SentReads;
  readonly permissions = new ReadPermissions();
  private readonly pi: ExtensionAPI;
  private journals: Journals | undefined;

  constructor(pi: ExtensionAPI, setup: Setup) {
    this.pi = pi;
    this.setup = setup;
    this.log = new ConversationLog(pi);
    this.proxyCalls = new ProxyCalls(pi);
    this.sentReads = new SentReads(pi);
    pi.on("turn_start", () => this.journals?.deliver());
  }

  /** To be called whenever the active branch may be another. */
  enter(ctx: ExtensionContext): void {
    this.cwd = ctx.cwd;
    this.journals = undefined;
    this.permissions.clear();
    this.sentReads.clear();
  }

  /** Puts a file to the hooks on `read`, in a call nested in the running one. With `read` off, there are none to ask. */
  askToRead(running: () => ExtensionToolContext): AskToRead {
    return async (path) => (this.offers("read") ? this.permissions.ask(path, this.proxyCalls, running()) : undefined);
  }

  async read<Image>(
    args: unknown,
    ctx: ExtensionContext,
    call: ReadCall<Image>,
    callId: string,
  ): Promise<ReadResult | Image> {
    return (await loadPipelines()).read(args, await this.registryFor(ctx, callId), call);
  }

  async edit(
    editor: Editor,
    args: unknown,
    ctx: ExtensionContext,
    call: EditCall,
    callId: string,
  ): Promise<EditResult> {
    return (await loadPipelines()).edit(editor, args, await this.registryFor(ctx, callId), call);
  }

  /** The plugins as one tool call sees them. */
  async registryFor(ctx: ExtensionContext, callId?: string): Promise<Registry> {
    const { Registry } = await loadPipelines();
    const log = await this.log.open(ctx);
    this.journals ??= new Journals(this.pi, ctx);
    const { journals } = this;
    return new Registry(this.setup, {
      cwd: ctx.cwd,
      offers: (tool) => this.offers(tool),
      mayShow: (path) => this.permissions.isGranted(path, ctx.cwd) || !this.offers("read"),
      journal: (plugin) => journals.open(plugin, callId),
      lock: withFileMutationQueue,
      log,
      beforeEdits: (task) => setTimeout(() => Promise.allSettled([task(), this.loadEditing()]), WARM_AFTER_MS).unref(),
    });
  }
}
