import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

const FUNCTIONS = ["access", "open", "realpath", "rename", "rm", "stat"];
const METHODS = ["chmod", "chown", "close", "stat", "truncate", "write"];

/**
 * Runs `task`, and calls `before(name, index)` ahead of each of its file system calls, which fails if that throws.
 * Writes go a few bytes at a time, so that some steps fall in the middle of one.
 */
export async function stepping(before, task) {
  const original = { ...fs };
  let index = 0;
  const stepped =
    (name, call) =>
    async (...args) => {
      try {
        await before(name, index++);
      } catch (error) {
        // A close that fails still closes.
        if (name === "close") await call();
        throw error;
      }
      return call(...args);
    };

  async function open(...args) {
    const handle = await original.open(...args);
    const write = handle.write.bind(handle);
    handle.write = (bytes, offset, length, position) => write(bytes, offset, Math.min(length, 8), position);
    handle.writeFile = async (bytes) => {
      for (let at = 0; at < bytes.length; ) at += (await handle.write(bytes, at, bytes.length - at, at)).bytesWritten;
    };
    for (const name of METHODS) handle[name] = stepped(name, handle[name].bind(handle));
    return handle;
  }

  for (const name of FUNCTIONS) fs[name] = stepped(name, name === "open" ? open : original[name]);
  syncBuiltinESMExports();
  try {
    return await task();
  } finally {
    for (const name of FUNCTIONS) fs[name] = original[name];
    syncBuiltinESMExports();
  }
}

export const failure = (code) => Object.assign(new Error(`${code}, as arranged`), { code });
