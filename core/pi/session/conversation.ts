import {
  type ExtensionAPI,
  type ExtensionContext,
  type ExtensionToolContext,
  withFileMutationQueue,
} from "@earendil-works/pi-coding-agent";
import { lazy } from "../../async/lazy.ts";
import { labelPatternsOf, type Setup } from "../../config/setup.ts";
import type { Editor } from "../../contract/writing.ts";
import type { EditCall, EditResult } from "../../edit/edit.ts";
import type { AskToRead } from "../../edit/refusal.ts";
import type { Host } from "../../plugins/host.ts";
import type { Registry } from "../../plugins/registry.ts";
import type { ReadCall } from "../../read/read.ts";
import type { ReadResult } from "../../read/result.ts";
import { ProxyCalls } from "../hooks/proxy-calls.ts";
import type { ReadPermissions } from "../hooks/read-permissions.ts";
import type { Journals } from "./journals.ts";
import { SentReads } from "./sent-reads.ts";
import { ConversationLog } from "./write-log.ts";

export const loadPipelines = lazy(() => import("./pipelines.ts"));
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
  private readonly sentReads: SentReads;
  private readonly pi: ExtensionAPI;
  private pipelines: Awaited<ReturnType<typeof loadPipelines>> | undefined;
  private journals: Journals | undefined;
  private knownPermissions: ReadPermissions | undefined;

  constructor(pi: ExtensionAPI, setup: Setup) {
    this.pi = pi;
    this.setup = setup;
    this.log = new ConversationLog(pi);
    this.proxyCalls = new ProxyCalls(pi);
    this.sentReads = new SentReads(pi);
    pi.on("turn_start", () => this.journals?.deliver());
    // `prepareRead` cannot wait for its code, but Pi waits for this just before it.
    pi.on("tool_execution_start", async ({ toolName }) => {
      if (toolName === "read") this.pipelines ??= await loadPipelines().catch(() => undefined);
    });
  }

  /** To be called whenever the active branch may be another. */
  enter(ctx: ExtensionContext): void {
    this.cwd = ctx.cwd;
    this.journals = undefined;
    this.knownPermissions = undefined;
    this.sentReads.clear();
  }

  /** Puts a file to the hooks on `read`, in a call nested in the running one. With `read` off, there are none to ask. */
  askToRead(running: () => ExtensionToolContext): AskToRead {
    return async (path) =>
      this.offers("read") ? (await this.permissions()).ask(path, this.proxyCalls, running()) : undefined;
  }

  /** A read's arguments as hooks must see them. If the code did not load, `read` will say so and show nothing. */
  prepareRead(raw: unknown): unknown {
    if (!this.pipelines) return raw;
    const request = this.pipelines.normalizeRequest(raw, this.cwd, labelPatternsOf(this.setup));
    this.knownPermissions?.reopen(request.path, this.cwd);
    return request;
  }

  async read<Image>(
    args: unknown,
    ctx: ExtensionContext,
    call: ReadCall<Image>,
    callId: string,
  ): Promise<ReadResult | Image> {
    const { read, scriptOf } = await loadPipelines();
    (await this.permissions()).grant(Object(args).path, ctx.cwd);
    const nested = scriptOf(callId) !== undefined;
    return read(args, await this.registryFor(ctx, callId), { ...call, sent: this.sentReads, nested });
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
    const { Journals, Registry } = await loadPipelines();
    const permissions = await this.permissions();
    const log = await this.log.open(ctx);
    this.journals ??= new Journals(this.pi, ctx);
    const { journals } = this;
    return new Registry(this.setup, {
      cwd: ctx.cwd,
      offers: (tool) => this.offers(tool),
      mayShow: (path) => permissions.isGranted(path, ctx.cwd) || !this.offers("read"),
      journal: (plugin) => journals.open(plugin, callId),
      lock: withFileMutationQueue,
      log,
      beforeEdits: (task) => setTimeout(() => Promise.allSettled([task(), this.loadEditing()]), WARM_AFTER_MS).unref(),
    });
  }

  private async permissions(): Promise<ReadPermissions> {
    const { ReadPermissions } = await loadPipelines();
    this.knownPermissions ??= new ReadPermissions();
    return this.knownPermissions;
  }
}
