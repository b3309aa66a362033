// The isolated process. It answers one call after another. Plain JavaScript, as Node strips no types under node_modules.
import { once } from "node:events";
import { rmSync, writeSync } from "node:fs";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

const parent = Number(workerData ?? process.argv[2]);
/** The call that is running. Each thread has its own copy. */
let call;

function abandon() {
  if (call?.input) rmSync(call.input.folder, { recursive: true, force: true });
  process.kill(process.pid, "SIGKILL");
}

function parentLives() {
  try {
    return process.ppid === parent && process.kill(parent, 0);
  } catch {
    return false;
  }
}

/** Has a thread of its own, as a parser may never yield. It sleeps between calls. */
function watch() {
  let timer;
  parentPort.on("message", (running) => {
    call = running;
    clearInterval(timer);
    timer = call && setInterval(check, 20);
  });
  function check() {
    if (!parentLives()) abandon();
    if (process.memoryUsage.rss() <= call.memoryBytes) return;
    writeSync(2, "out of memory\n");
    process.kill(process.pid, "SIGKILL");
  }
}

/** A package may have its own copy of the class `Refusal`, so one is known by its fields. */
function failure(error) {
  const refusal = typeof error?.code === "string" && error.facts && { code: error.code, offers: error.facts.offers };
  // Anything but a refusal or a plain error may be a crash inside a parser.
  const spent = !refusal && (error?.constructor !== Error || "code" in error);
  return { error: String(error?.message ?? error).slice(0, 4000), refusal, spent };
}

async function answerCalls() {
  const watchdog = new Worker(new URL(import.meta.url), { workerData: parent });
  watchdog.unref();
  let calls = 0;
  process.on("disconnect", abandon);
  // Stream libraries throw from their callbacks. After the first call, such an error may be about another's input.
  process.on("uncaughtException", (error) =>
    calls === 1 && call ? process.send({ ...failure(error), spent: true }) : process.exit(1),
  );
  let next = once(process, "message");
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url);
  const functions = new Map();
  const load = async (module) => {
    if (!functions.has(module)) functions.set(module, await jiti.import(module, { default: true }));
    return functions.get(module);
  };
  const answer = async ({ module, argument, input }) => {
    const run = await load(module);
    return { value: await (input ? (await load("./serve.ts"))(run, input, argument) : run(argument)) };
  };

  for (;;) {
    [call] = await next;
    next = once(process, "message");
    calls++;
    watchdog.postMessage({ memoryBytes: call.memoryBytes, input: call.input && { folder: call.input.folder } });
    const reply = await answer(call).catch(failure);
    // The loader does not try a failed import again.
    reply.spent ||= !functions.has(call.module);
    try {
      process.send({ ...reply, residentBytes: process.memoryUsage.rss() });
    } catch (error) {
      process.send(failure(error));
    }
    watchdog.postMessage(null);
    call = undefined;
  }
}

if (isMainThread) await answerCalls();
else watch();
