import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { folder } from "../support/project.ts";
import { converse } from "./rewriter.ts";
import { failure, stepping } from "./steps.ts";

const VICTIM = fileURLToPath(new URL("victim.ts", import.meta.url));

/** A call that grows a file, creates one with two folders, and shrinks a third. */
export const OLD = { a: "the old a\n", b: "the old and longer b\n" };
export const NEW = { a: "a new and much longer a\n", "made/deep/n": "a made file\n", b: "a new, short b\n" };

/** A project and an agent directory, side by side. */
export function site(files = OLD) {
  const top = folder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`project/${name}`, text])));
  const [root, cwd, log] = [top.cwd, top.path("project"), top.path("agent/pi-splice-log")];
  const path = (name) => join(cwd, name);
  const shelf = (name) =>
    existsSync(join(log, name)) ? readdirSync(join(log, name)).map((file) => join(log, name, file)) : [];
  const steps = async (task, before = () => {}) => {
    const taken = [];
    const record = (step) => taken.push(step) && before(step);
    return { result: await stepping(root, record, task), taken };
  };
  return {
    root,
    cwd,
    log,
    path,
    shelf,
    steps,
    put: (name, text) => top.put(`project/${name}`, text),
    get: (name) => top.get(`project/${name}`),
    converse: (options) => converse(root, options),

    /** Every file's text, and null for an empty folder. */
    tree: () =>
      Object.fromEntries(
        readdirSync(cwd, { recursive: true }).flatMap((name) => {
          if (!statSync(path(name)).isDirectory()) return [[name, readFileSync(path(name), "utf8")]];
          return readdirSync(path(name)).length ? [] : [[name, null]];
        }),
      ),

    /** Leaves what a kill at the first step that `when` picks would, without a process. False if it picks none. */
    async crash(task, when) {
      let isDead = false;
      await steps(task, (step) => {
        isDead ||= when(step);
        if (isDead) throw failure("EIO");
      });
      // As if another process had since been given its pid.
      for (const name of shelf("active")) renameSync(name, name.replace(/(\.\d+)-\w*(-\w+-\w+\.\w+)$/, "$1-dead$2"));
      return isDead;
    },

    /** Runs victim.ts, after a shell command that may set its limits. The promise has the `child`. */
    inChild(job, setUp = ":") {
      const args = ["-c", `${setUp}; exec "$@"`, "sh", process.execPath, VICTIM, JSON.stringify({ root, ...job })];
      const { promise, resolve, reject } = Promise.withResolvers();
      const child = execFile("sh", args, (failed, error) =>
        failed && !failed.signal ? reject(failed) : resolve({ error, signal: failed?.signal }),
      );
      return Object.assign(promise, { child });
    },
  };
}

/** Picks the `count`th step of this name on a path that starts so. */
export function nth(count, name, start) {
  let seen = 0;
  return (step) => step.name === name && step.path.startsWith(start) && ++seen === count;
}

/** The steps of the call from OLD to NEW. */
export async function stepsOfCall() {
  const place = site();
  const { rewrite } = place.converse();
  return (await place.steps(() => rewrite(NEW))).taken;
}
