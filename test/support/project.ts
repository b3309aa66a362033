import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { Standalone } from "../../core/testing/standalone.ts";
import defaults from "../../plugins.config.ts";
import { withParsersInProcess } from "./parsers.ts";
import { ScriptedPi } from "./scripted/scripted-pi.ts";

/** A scratch folder holding `files`, removed when the test ends. */
export function folder(files = {}) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "splice-test-")));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const path = (name) => join(cwd, name);
  const put = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) put(name, content);
  return { cwd, path, put, bytes: (name) => readFileSync(path(name)), get: (name) => readFileSync(path(name), "utf8") };
}

export const tagIn = (text) => /#([0-9A-F]{16})\]/.exec(text)?.[1];

/** The arguments of each `read` call that a result or refusal spells out. */
export const readCallsIn = (text) =>
  [...text.matchAll(/read (\{"path":"(?:[^"\\]|\\.)*"(?:,"\w+":(?:"(?:[^"\\]|\\.)*"|\d+))*\})/g)].map((match) =>
    JSON.parse(match[1]),
  );

/** A folder with the real pipelines on it, in this process. `config` goes over the default plugins. */
export function project(files = {}, config = {}) {
  const place = folder(files);
  const engine = new Standalone(place.cwd, [defaults, config].map(withParsersInProcess));
  const read = async (path, args = {}) => (await engine.read(typeof path === "string" ? { path, ...args } : path)).text;
  const call = async (tool, args) => (await engine.edit(tool, args)).text;
  return {
    ...place,
    engine,
    read,
    call,
    tag: async (path, args) => tagIn(await read(path, args)),
    edit: (path, tag, edits) => call("edit", { path, tag, edits }),
    splices: (path, tag, edits, rest) => call("edit", { files: [{ path, tag, edits, ...rest }] }),
    quick: (path, ...edits) => call("quick_edit", { path, edits }),
    target: (path, ...ops) => call("target_edit", { path, ops }),
  };
}

/** The message of a promise that must reject. */
export function refusalOf(promise) {
  return promise.then(
    (result) => Promise.reject(new Error(`Expected a refusal, got: ${JSON.stringify(result)}`)),
    (error) => error.message,
  );
}

/** Real Pi with the scripted model, stopped when the test ends. */
export async function startPi(cwd, options = {}) {
  const pi = await ScriptedPi.start({ cwd, ...options });
  onTestFinished(() => pi.stop());
  return pi;
}
