import { Standalone } from "../../core/testing/standalone.ts";

/** The write path alone: an editor that gives each of many files new lines, and may be stopped anywhere. */
const rewriter = {
  name: "rewriter",
  api: 1,
  summary: "whole files",
  bounds: { fileBytes: 1 << 24, files: 16, changes: 16, argumentBytes: 1 << 24, plannedBytes: 1 << 24 },
  tool: { name: "rewrite", description: "", parameters: {} },
  paths: (contents) => Object.keys(contents),
  plan: (contents, files) =>
    files.map((file) => ({
      file,
      change: file.document.replace([{ from: 0, to: file.document.text.length, text: contents[file.path] }]),
    })),
};

/** Resolves to the error's message, or to "" once the files are written. */
export function rewrite(cwd, contents, signal) {
  return new Standalone(cwd, [{ plugins: [rewriter] }]).edit("rewrite", contents, signal).then(
    () => "",
    (error) => error.message,
  );
}
