import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { lazy } from "../async/lazy.ts";
import type { Sources } from "../config/layers.ts";
import { type Route, routeModel } from "../config/route.ts";
import { editorsOf, flatten } from "../config/setup.ts";
import type { Config } from "../contract/config.ts";
import { type Configuration, configure } from "./configure.ts";
import { Conversation } from "./conversation.ts";
import { canEdit } from "./edit-tool.ts";
import { notify } from "./notify.ts";
import { Tools } from "./tools.ts";
import { watchOtherTools } from "./watch.ts";

const loadCompaction = lazy(() => import("./compaction.ts"));
const loadStatus = lazy(() => import("./status.ts"));
const loadUndo = lazy(() => import("./undo-command.ts"));

/** Wires the tools, commands and events. `loadModules` gives what a user's config may import. */
export function install(pi: ExtensionAPI, defaults: Config, loadModules: Sources["loadModules"]): void {
  const base = { origin: "built in", config: defaults };
  let configuration: Configuration = { setup: flatten([base]), avoidModels: [], warnings: [] };
  const conversation = new Conversation(pi, configuration.setup);
  const tools = new Tools(pi, conversation);
  const routeOf = (model: ExtensionContext["model"]): Route =>
    routeModel(model, configuration.setup, configuration.avoidModels);
  const offerTools = (model: ExtensionContext["model"], ctx: ExtensionContext): void => {
    const { setup } = routeOf(model);
    tools.offer(setup);
    const wanted = setup && canEdit(pi) ? editorsOf(setup).map((editor) => editor.tool.name) : [];
    if (wanted.length > 0 && tools.offered().length === 0)
      notify(ctx, `pi-splice: this model has no editor, as Pi's flags leave out ${wanted.join(" and ")}.`, "warning");
  };

  pi.on("session_start", async (_event, ctx) => {
    conversation.enter(ctx);
    configuration = await configure(pi, ctx, { base, loadModules, foreignTools: tools.foreign() });
    // model_select does not fire at start.
    offerTools(ctx.model, ctx);
  });
  pi.on("model_select", ({ model }, ctx) => offerTools(model, ctx));
  watchOtherTools(pi, conversation, () => canEdit(pi) && tools.offered().length > 0);
  pi.on("session_tree", (_event, ctx) => conversation.enter(ctx));
  pi.on("session_before_compact", async (event) => (await loadCompaction()).listEditedFiles(event, tools.known));

  pi.registerCommand("splice", {
    description: "List the pi-splice plugins in force",
    async handler(_args, ctx) {
      const model = ctx.model ? `${ctx.model.provider}/${ctx.model.id}` : "A model";
      const editors = canEdit(pi) ? tools.offered() : undefined;
      notify(ctx, (await loadStatus()).describeStatus(configuration, model, routeOf(ctx.model), editors), "info");
    },
  });
  pi.registerCommand("undo-edit", {
    description: "Restore the files of the last edit call",
    handler: async (args, ctx) => (await loadUndo()).undoEdit(args, pi, conversation, ctx),
  });
}
