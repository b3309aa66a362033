import { type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../async/lazy.ts";
import { openStore, quietly } from "../../files/log/store.ts";
import type { WriteLog } from "../../files/log/write-log.ts";
import { notify } from "./notify.ts";

const loadLog = lazy(() => import("../../files/log/write-log.ts"));

export async function openLog(ctx: ExtensionContext): Promise<WriteLog> {
  const { WriteLog } = await loadLog();
  const warn = (message: string): void => notify(ctx, `pi-splice: ${message}`, "warning");
  return new WriteLog(openStore(getAgentDir()), ctx.cwd, ctx.sessionManager.getSessionId(), warn);
}

/** Ends the calls that a kill interrupted in this project. With none in the log, it loads nothing. */
export async function recoverAtStart(ctx: ExtensionContext): Promise<void> {
  let isEmpty = true;
  quietly(() => {
    isEmpty = openStore(getAgentDir()).list("active").length === 0;
  });
  if (!isEmpty) await (await openLog(ctx)).recover();
}
