import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Route, routeModel } from "../config/route.ts";
import { editorsOf, flatten } from "../config/setup.ts";
import type { Config } from "../contract/config.ts";
import { lazy } from "../lazy.ts";
import { type Configuration, configure } from "./configure.ts";
import { Conversation } from "./conversation.ts";
import { canEdit } from "./edit-tool.ts";
import { tell } from "./tell.ts";
import { Toolbox } from "./toolbox.ts";

const loadCompaction = lazy(() => import("./compaction.ts"));
const loadStatus = lazy(() => import("./status.ts"));
const loadUndo = lazy(() => import("./undo-command.ts"));

/** Wires the tools, commands and events. `exports` is what a user's config may import. */
export function install(pi: ExtensionAPI, defaults: Config, exports: object): void {
  const base = { origin: "built in", config: defaults };
  let configuration: Configuration = { setup: flatten([base]), avoidModels: [], warnings: [] };
  const conversation = new Conversation(pi, configuration.setup);
  const toolbox = new Toolbox(pi, conversation);
  const routeOf = (model: ExtensionContext["model"]): Route =>
    routeModel(model, configuration.setup, configuration.avoidModels);
  const offerTools = (model: ExtensionContext["model"], ctx: ExtensionContext): void => {
    const { setup } = routeOf(model);
    toolbox.offer(setup);
    const wanted = setup && canEdit(pi) ? editorsOf(setup).map((editor) => editor.tool.name) : [];
    if (wanted.length > 0 && toolbox.offered().length === 0)
      tell(ctx, `pi-splice: this model has no editor, as Pi's flags leave out ${wanted.join(" and ")}.`, "warning");
  };

  pi.on("session_start", async (_event, ctx) => {
    conversation.enter(ctx);
    configuration = await configure(pi, ctx, { base, exports, foreignTools: toolbox.foreign() });
    // model_select does not fire at start.
    offerTools(ctx.model, ctx);
  });
  pi.on("model_select", ({ model }, ctx) => offerTools(model, ctx));
  pi.on("session_tree", (_event, ctx) => conversation.enter(ctx));
  pi.on("session_before_compact", async (event) =>
    (await loadCompaction()).listEditedFiles(event, (tool) => toolbox.isEditor(tool)),
  );

  pi.registerCommand("splice", {
    description: "List the pi-splice plugins in force",
    async handler(_args, ctx) {
      const model = ctx.model ? `${ctx.model.provider}/${ctx.model.id}` : "A model";
      const editors = canEdit(pi) ? toolbox.offered() : undefined;
      tell(ctx, (await loadStatus()).describeStatus(configuration, model, routeOf(ctx.model), editors), "info");
    },
  });
  pi.registerCommand("undo-edit", {
    description: "Restore the files of the last edit call",
    handler: async (args, ctx) => (await loadUndo()).undoEdit(args, pi, conversation, ctx),
  });
}
