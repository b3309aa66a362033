import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { flatten } from "../config/setup.ts";
import type { Config } from "../contract/config.ts";
import { Conversation } from "./conversation.ts";
import { Toolbox } from "./toolbox.ts";

export function install(pi: ExtensionAPI, defaults: Config): void {
  const setup = flatten([{ origin: "built in", config: defaults }]);
  const conversation = new Conversation(pi, setup);
  const toolbox = new Toolbox(pi, conversation);
  pi.on("session_start", (_event, ctx) => {
    conversation.enter(ctx);
    toolbox.offer(setup);
  });
  pi.on("session_tree", (_event, ctx) => conversation.enter(ctx));
}
