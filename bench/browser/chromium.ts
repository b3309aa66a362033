// Just enough of the DevTools protocol to ask Chromium for the text of a local file.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { pathToFileURL } from "node:url";

const FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--remote-debugging-pipe",
  "--window-size=1400,1000",
  // Chromium will not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** `innerText` runs a power into its base and skips what is folded or far down, though a person sees both. */
const PAGE_TEXT = `
  for (const script of document.querySelectorAll("sup, sub")) { script.before(" "); script.after(" "); }
  for (const details of document.querySelectorAll("details")) details.open = true;
  for (const element of document.querySelectorAll("*")) element.style?.setProperty("content-visibility", "visible");
  document.body?.innerText ?? ""`;

export interface Browser {
  readonly version: string;
  textOf(file: string): Promise<string>;
  close(): Promise<void>;
}

export async function startChromium(program: string): Promise<Browser> {
  const profile = mkdtempSync(join(tmpdir(), "chromium-"));
  const child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const removeProfile = (): void => rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  await once(child, "spawn").catch(() => {
    removeProfile();
    throw new Error(`Could not start ${program}. Install Chromium, or name it with --browser.`);
  });

  const messages = new EventEmitter();
  let pending = "";
  (child.stdio[4] as Readable).setEncoding("utf8").on("data", (chunk: string) => {
    const whole = (pending + chunk).split("\0");
    pending = whole.pop()!;
    for (const message of whole.map((text) => JSON.parse(text)))
      messages.emit(String(message.id ?? message.method), message);
  });
  const next = (name: string) => once(messages, name, { signal: AbortSignal.timeout(60_000) });
  let calls = 0;
  async function send(method: string, params: object = {}, sessionId?: string) {
    (child.stdio[3] as Writable).write(`${JSON.stringify({ id: ++calls, method, params, sessionId })}\0`);
    const [{ result, error }] = await next(String(calls));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  await send("Page.enable", {}, sessionId);
  await send("Emulation.setScriptExecutionDisabled", { value: true }, sessionId);
  return {
    version: (await send("Browser.getVersion")).product,
    async textOf(file) {
      await Promise.all([
        next("Page.loadEventFired"),
        send("Page.navigate", { url: pathToFileURL(file).href }, sessionId),
      ]);
      return (await send("Runtime.evaluate", { expression: PAGE_TEXT }, sessionId)).result.value;
    },
    async close() {
      child.kill();
      await once(child, "exit");
      removeProfile();
    },
  };
}
