// The parser's thread. Plain JavaScript, because Node strips no types under node_modules.
import { parentPort } from "node:worker_threads";
import { createJiti } from "jiti";

const jiti = createJiti(import.meta.url);
const loaders = {
  outline: async () => (await jiti.import("./outline/project.ts")).outline,
  json: async () => (await jiti.import("./syntax/json.ts")).newJsonFault,
  syntax: async () => (await jiti.import("./syntax/compare.ts")).newSyntaxFault,
};
const tasks = {};

parentPort.on("message", async ({ name, args }) => {
  tasks[name] ??= await loaders[name]();
  const started = performance.now();
  const reply = {};
  try {
    reply.value = await tasks[name](...args);
  } catch (error) {
    // After a crash inside the parser its memory cannot be trusted, so the thread ends.
    if (error.constructor !== Error) throw error;
    reply.error = error.message;
  }
  parentPort.postMessage({ ...reply, ms: performance.now() - started });
});
