import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const SYNC = "open close write readFile readdir lstat ftruncate fchmod mkdir rmdir rename unlink link symlink".split(
  " ",
);
const ASYNC = ["access", "open", "realpath", "stat"];

/** The calls that change what a kill would leave. */
export const CHANGES = ["create", "write", "ftruncate", "mkdir", "rmdir", "rename", "unlink", "link", "symlink"];

/**
 * Runs `task`, and calls `before({ name, path, index })` ahead of each file system call under `root`, which fails if
 * that throws. Writes go a few bytes at a time, so that some steps fall in the middle of one.
 */
export async function stepping(root, before, task) {
  const [original, promises] = [{ ...fs }, { ...fs.promises }];
  const paths = new Map();
  let [index, inside] = [0, false];
  function step(name, target) {
    const path = paths.get(target) ?? String(target);
    if (inside || !path.startsWith(root)) return false;
    inside = true;
    try {
      before({ name, path: path.slice(root.length + 1), index: index++ });
    } catch (error) {
      // A close that fails still closes.
      if (name === "close") fs.closeSync(target);
      throw error;
    } finally {
      inside = false;
    }
    return true;
  }

  for (const name of SYNC) {
    fs[`${name}Sync`] = (...args) => {
      const isOurs = step(
        name === "open" && /^w/.test(args[1]) ? "create" : name,
        args[/^(sym)?link$/.test(name) ? 1 : 0],
      );
      if (isOurs && name === "write") args[3] = Math.min(args[3], args[3] > 64 ? 600 : 8);
      if (name === "close") paths.delete(args[0]);
      // Node's readFileSync makes further calls of its own.
      const outer = inside;
      inside = true;
      try {
        const result = original[`${name}Sync`](...args);
        if (isOurs && name === "open") paths.set(result, args[0]);
        return result;
      } finally {
        inside = outer;
      }
    };
  }
  fs.fsync = (fd, done) => {
    step("fsync", fd);
    // No test cuts the power, so none need wait for the disk.
    setImmediate(done);
  };
  for (const name of ASYNC) {
    fs.promises[name] = async (...args) => {
      step(`async ${name}`, args[0]);
      return promises[name](...args);
    };
  }
  syncBuiltinESMExports();
  try {
    return await task();
  } finally {
    for (const name of [...SYNC.map((name) => `${name}Sync`), "fsync"]) fs[name] = original[name];
    for (const name of ASYNC) fs.promises[name] = promises[name];
    syncBuiltinESMExports();
  }
}

export const failure = (code) => Object.assign(new Error(`${code}, as arranged`), { code });
