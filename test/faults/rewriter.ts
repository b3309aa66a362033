import { join } from "node:path";
import { openStore } from "../../core/files/log/store.ts";
import { WriteLog } from "../../core/files/log/write-log.ts";
import { Standalone } from "../../core/testing/standalone.ts";

/** The write path alone: an editor that gives each of many files new lines, `null` to remove it, or `{ from, text }`. */
const rewriter = {
  name: "rewriter",
  api: 1,
  summary: "whole files",
  bounds: { fileBytes: 1 << 24, files: 200, changes: 200, argumentBytes: 1 << 24, plannedBytes: 1 << 24 },
  tool: { name: "rewrite", description: "", parameters: {} },
  paths: (contents) => Object.keys(contents).filter((path) => contents[path] !== null),
  creates: (contents) => Object.keys(contents).filter((path) => path.startsWith("made")),
  renames: (contents) =>
    Object.entries(contents).flatMap(([to, value]) => (value?.from ? { from: value.from, to } : [])),
  removes: (contents) => Object.keys(contents).filter((path) => contents[path] === null),
  plan: (contents, files) =>
    files.flatMap((file) => {
      const value = contents[file.renamedTo ?? file.path];
      const text = value.from ? value.text : value;
      const to = file.document.text.length;
      return text === undefined ? [] : { file, change: file.document.replace([{ from: 0, to, text }]) };
    }),
};

const outcomeOf = (promise) =>
  promise.then(
    () => "",
    (error) => error.message,
  );

/** A conversation in `root/project` that logs to `root/agent`. A write resolves to its error's message, or to "". */
export function converse(root, { id = "one", isTemporary = false, project = "project", plugins = [], ...config } = {}) {
  const cwd = join(root, project);
  const told = [];
  const heard = [];
  const tell = ({ user, model }) => [user && told.push(user), model && heard.push(model)];
  const log = new WriteLog(openStore(join(root, "agent")), { cwd, id, isTemporary, tell });
  const engine = new Standalone(cwd, [{ plugins: [rewriter, ...plugins], ...config }], undefined, log);
  return {
    /** What the user was told, and what the model was. */
    told,
    heard,
    tidy: () => log.tidy(),
    start: () => log.recover(),
    read: async (path) => (await engine.read({ path })).text,
    rewrite: (contents, signal) => outcomeOf(engine.edit("rewrite", contents, signal)),
    undo: () => outcomeOf(engine.undo()),
    redo: () => outcomeOf(engine.undo("redo")),
  };
}
