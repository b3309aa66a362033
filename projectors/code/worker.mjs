// The parser's thread. Plain JavaScript, because Node strips no types under node_modules.
import { parentPort } from "node:worker_threads";
import { createJiti } from "jiti";

const jiti = createJiti(import.meta.url);
const loaders = {
  outline: async () => (await jiti.import("./outline/outline.ts")).outline,
  syntax: async () => (await jiti.import("./syntax/compare.ts")).newSyntaxFault,
};
const tasks = {};

parentPort.on("message", async ({ name, args }) => {
  tasks[name] ??= await loaders[name]();
  try {
    parentPort.postMessage({ value: await tasks[name](...args) });
  } catch (error) {
    // After a crash inside the parser its memory cannot be trusted, so the thread ends.
    if (error.constructor !== Error) throw error;
    parentPort.postMessage({ error: error.message });
  }
});
