// The isolated process. Plain JavaScript, because Node strips no types under node_modules.
import { rmSync, writeSync } from "node:fs";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const [memoryBytes, parent, folder] = workerData ?? process.argv.slice(2);

function abandon() {
  rmSync(folder, { recursive: true, force: true });
  process.kill(process.pid, "SIGKILL");
}

function parentLives() {
  try {
    return process.ppid === Number(parent) && process.kill(Number(parent), 0);
  } catch {
    return false;
  }
}

if (isMainThread) {
  // The watchdog needs a thread of its own, as the parser may never yield.
  new Worker(new URL(import.meta.url), { workerData: [memoryBytes, parent, folder] }).unref();
  process.on("disconnect", abandon);
  const order = new Promise((resolve) => process.once("message", resolve));
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url);
  const { serve } = await jiti.import("./serve.ts");
  await serve(await order, (module) => jiti.import(module, { default: true }));
} else {
  setInterval(() => {
    if (!parentLives()) abandon();
    if (process.memoryUsage.rss() > Number(memoryBytes)) {
      writeSync(2, "out of memory\n");
      process.kill(process.pid, "SIGKILL");
    }
  }, 20);
}
