// The isolated process. Plain JavaScript, because Node strips no types under node_modules.
import { rmSync, writeSync } from "node:fs";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const [memoryBytes, parent, folder, idle = new Int32Array(new SharedArrayBuffer(4))] =
  workerData ?? process.argv.slice(2);

function abandon() {
  if (folder) rmSync(folder, { recursive: true, force: true });
  process.kill(process.pid, "SIGKILL");
}

function parentLives() {
  try {
    return process.ppid === Number(parent) && process.kill(Number(parent), 0);
  } catch {
    return false;
  }
}

/** The child's side of `compute`. The watchdog sleeps between calls. */
async function answerCalls(first, load) {
  const functions = new Map();
  for (let call = first; ; call = await new Promise((resolve) => process.once("message", resolve))) {
    idle[0] = 0;
    Atomics.notify(idle, 0);
    const reply = {};
    try {
      if (!functions.has(call.module)) functions.set(call.module, await load(call.module));
      reply.value = await functions.get(call.module)(call.argument);
    } catch (error) {
      reply.error = String(error?.message ?? error).slice(0, 4000);
      // Anything but a plain refusal may be a crash inside a parser, or an import that the loader will not try again.
      reply.spent = error?.constructor !== Error || "code" in error || !functions.has(call.module);
    }
    reply.spent ||= process.memoryUsage.rss() > Number(memoryBytes) * 0.75;
    idle[0] = 1;
    process.send(reply);
  }
}

if (isMainThread) {
  // The watchdog needs a thread of its own, as the parser may never yield.
  new Worker(new URL(import.meta.url), { workerData: [memoryBytes, parent, folder, idle] }).unref();
  process.on("disconnect", abandon);
  const order = new Promise((resolve) => process.once("message", resolve));
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url);
  const load = (module) => jiti.import(module, { default: true });
  if (folder) await (await jiti.import("./serve.ts")).serve(await order, load);
  else await answerCalls(await order, load);
} else {
  setInterval(() => {
    Atomics.wait(idle, 0, 1);
    if (!parentLives()) abandon();
    if (process.memoryUsage.rss() > Number(memoryBytes)) {
      writeSync(2, "out of memory\n");
      process.kill(process.pid, "SIGKILL");
    }
  }, 20);
}
