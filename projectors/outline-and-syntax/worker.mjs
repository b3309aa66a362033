// The parser's thread. Plain JavaScript, because Node strips no types under node_modules.
import { parentPort } from "node:worker_threads";
import { createJiti } from "jiti";

const jiti = createJiti(import.meta.url);
const tasks = {};

parentPort.on("message", async ({ module, argument }) => {
  tasks[module] ??= await jiti.import(module, { default: true });
  const started = performance.now();
  const reply = {};
  try {
    reply.value = await tasks[module](argument);
  } catch (error) {
    // After a crash inside the parser its memory cannot be trusted, so the thread ends.
    if (error.constructor !== Error) throw error;
    reply.error = error.message;
  }
  parentPort.postMessage({ ...reply, ms: performance.now() - started });
});
