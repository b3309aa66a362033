import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../async/lazy.ts";
import { openStore, quietly, SHRUNK, type Shelf } from "../../files/log/store.ts";
import type { WriteLog } from "../../files/log/write-log.ts";
import { notify } from "./notify.ts";

const loadLog = lazy(() => import("../../files/log/write-log.ts"));

/** Finished calls are shrunk this long after the last one, while the model is busy with its answer. */
const IDLE_MS = 1000;
/** What an exit waits for the calls of other conversations, of which an earlier release may have left thousands. */
const EXIT_MS = 1000;

/** The write log through the life of one Pi conversation. Until there is work for it, it loads nothing. */
export class ConversationLog {
  private readonly pi: ExtensionAPI;
  private log: Promise<WriteLog> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
    pi.on("session_shutdown", async ({ reason }, ctx) => {
      clearTimeout(this.timer);
      if (!isUntidy()) return;
      const log = await this.open(ctx);
      if (reason !== "reload" && isTemporary(ctx)) log.forget();
      await log.tidy(reason === "quit" ? EXIT_MS : 0);
    });
  }

  /** Ends the calls that a kill interrupted in this project, and later does what earlier Pis left undone. */
  async start(ctx: ExtensionContext): Promise<void> {
    this.log = undefined;
    this.tidyLater(ctx);
    if (holds("active")) await (await this.open(ctx)).recover();
  }

  open(ctx: ExtensionContext): Promise<WriteLog> {
    this.log ??= loadLog().then(
      ({ WriteLog }) =>
        new WriteLog(openStore(getAgentDir()), {
          cwd: ctx.cwd,
          id: ctx.sessionManager.getSessionId(),
          isTemporary: isTemporary(ctx),
          onFinish: () => this.tidyLater(ctx),
          tell: ({ user, model: content }) => {
            if (user) notify(ctx, `pi-splice: ${user}`, "warning");
            if (content)
              this.pi.sendMessage(
                { customType: "pi-splice-recovery", content, display: false },
                { triggerTurn: false },
              );
          },
        }),
    );
    return this.log;
  }

  private tidyLater(ctx: ExtensionContext): void {
    clearTimeout(this.timer);
    const tidy = async (): Promise<unknown> => isUntidy() && (await this.open(ctx)).tidy();
    // A program that embeds Pi may drop a conversation with no word, and `ctx` then throws.
    this.timer = setTimeout(() => tidy().catch(() => {}), IDLE_MS).unref();
  }
}

const isTemporary = (ctx: ExtensionContext): boolean => !ctx.sessionManager.getSessionFile();
const isUntidy = (): boolean => holds("done", (name) => !name.endsWith(SHRUNK));

function holds(shelf: Shelf, isWanted = (_name: string): boolean => true): boolean {
  let found = false;
  quietly(() => {
    found = openStore(getAgentDir()).list(shelf).some(isWanted);
  });
  return found;
}
