import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { lazy } from "../async/lazy.ts";
import { type Route, routeModel } from "../config/route.ts";
import { flatten } from "../config/setup.ts";
import type { Config } from "../contract/config.ts";
import { watchOtherTools } from "./hooks/watch.ts";
import { type Configuration, configure, type Helpers } from "./session/configure.ts";
import { Conversation } from "./session/conversation.ts";
import { notify } from "./session/notify.ts";
import { canEdit } from "./tools/edit-tool.ts";
import { STATUS_COMMAND } from "./tools/owners.ts";
import { renderUndo, UNDO_ENTRY } from "./tools/render.ts";
import { Tools } from "./tools/tools.ts";

const loadCompaction = lazy(() => import("./session/compaction.ts"));
const loadPool = lazy(() => import("../isolation/pool.ts"));
const loadStatus = lazy(() => import("./session/status.ts"));
const loadUndo = lazy(() => import("./session/undo-command.ts"));

/** Wires the tools, commands and events. `helpers` are what a user's config may import, and a package is handed. */
export function install(pi: ExtensionAPI, defaults: Config, helpers: Helpers): void {
  const base = { origin: "built in", config: defaults };
  let configuration: Configuration = { setup: flatten([base]), files: [], avoidModels: [], warnings: [] };
  const conversation = new Conversation(pi, configuration.setup);
  const tools = new Tools(pi, conversation);
  const routeOf = (model: ExtensionContext["model"]): Route =>
    routeModel(model, configuration.setup, configuration.avoidModels);
  const warned = new Set<string>();
  let started = false;
  const warn = (ctx: ExtensionContext): void => {
    for (const warning of tools.conflicts(routeOf(ctx.model).setup)) {
      if (!warned.has(warning)) notify(ctx, `pi-splice: ${warning}`, "warning");
      warned.add(warning);
    }
  };

  let loading: Promise<void> | undefined;
  const load = async (ctx: ExtensionContext): Promise<void> => {
    conversation.enter(ctx);
    await conversation.log.start(ctx);
    const given = { base, foreignTools: tools.foreign() };
    configuration = await configure(pi, ctx, helpers, given, () => started && start(ctx));
  };
  const start = (ctx: ExtensionContext): void => {
    started = true;
    tools.offer(routeOf(ctx.model).setup);
    warn(ctx);
  };
  /** A program that embeds Pi gets no start events unless it calls `bindExtensions`. */
  const ensureStarted = async (ctx: ExtensionContext): Promise<void> => {
    if (started) return;
    loading ??= load(ctx);
    await loading;
    start(ctx);
  };

  pi.on("session_start", (_event, ctx) => {
    loading = load(ctx);
    return loading;
  });
  watchOtherTools(pi, conversation, () => canEdit(pi) && tools.offered().length > 0);
  // This follows every extension's session_start, so it is known by now whether one has taken `read` or `edit`.
  pi.on("resources_discover", (_event, ctx) => start(ctx));
  // Only `input` precedes the system prompt, but a custom message starts a run without it.
  pi.on("input", (_event, ctx) => ensureStarted(ctx));
  pi.on("before_agent_start", (_event, ctx) => ensureStarted(ctx));
  pi.on("model_select", ({ model }, ctx) => {
    if (!started) return;
    tools.offer(routeOf(model).setup);
    warn(ctx);
  });
  // An owner may come later still, up to the first request.
  pi.on("agent_start", (_event, ctx) => {
    if (tools.owners.of("edit") && conversation.setup.editors.length > 0) tools.offer(routeOf(ctx.model).setup);
    warn(ctx);
  });
  pi.on("session_shutdown", async ({ reason }) => {
    if (reason === "reload") await (await loadPool()).endIdleChildren();
  });
  pi.on("session_tree", (_event, ctx) => conversation.enter(ctx));
  pi.on("session_before_compact", async (event) => (await loadCompaction()).listEditedFiles(event, tools.known));
  pi.on("session_before_tree", async (event) => (await loadCompaction()).listBranchFiles(event, tools.known));

  pi.registerCommand("splice", {
    description: STATUS_COMMAND,
    getArgumentCompletions: (prefix) =>
      ["plugins", "core", ...configuration.setup.plugins.map(({ name }) => name)]
        .filter((name) => prefix && name.startsWith(prefix))
        .map((name) => ({ value: name, label: name })),
    async handler(args, ctx) {
      await ensureStarted(ctx);
      const { describeStatus, describePlugin } = await loadStatus();
      if (args.trim()) return notify(ctx, describePlugin(configuration.setup, args.trim()), "info");
      const route = routeOf(ctx.model);
      const status = describeStatus({
        ...configuration,
        warnings: [...configuration.warnings, ...tools.conflicts(route.setup)],
        model: ctx.model ? `${ctx.model.provider}/${ctx.model.id}` : "A model",
        route,
        tools: tools.inUse(),
        canEdit: canEdit(pi),
        commands: pi.getCommands().filter(({ sourceInfo }) => sourceInfo.path === tools.owners.self()),
        entries: ctx.sessionManager.getBranch(),
        editors: [...tools.known.keys()],
      });
      notify(ctx, status, "info");
    },
  });
  pi.registerEntryRenderer(UNDO_ENTRY, renderUndo);
  for (const direction of ["undo", "redo"] as const) {
    pi.registerCommand(`${direction}-edit`, {
      description: direction === "undo" ? "Take back the last edit call" : "Make the last undone edit call again",
      async handler(args, ctx) {
        await ensureStarted(ctx);
        await (await loadUndo()).undoEdit(direction, args, pi, conversation, ctx);
      },
    });
  }
}
