import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { printable } from "../../messages/words.ts";

/** Shows the user a message that the model does not get. */
export function notify(ctx: ExtensionContext, message: string, level: "info" | "warning"): void {
  if (ctx.hasUI) ctx.ui.notify(printable(message), level);
  else console.error(printable(message));
}
