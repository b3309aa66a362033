import { symlink } from "node:fs/promises";
import { join } from "node:path";
import type { Editor, Guard } from "../contract/writing.ts";
import { Document } from "../text/document.ts";
import { CRASH, type Fault, faultOfResult, outlastsAbort, type Patterns, type Tester } from "./tester.ts";
import { createWorkspace, LAYOUTS, settle } from "./workspace.ts";

export interface GuardSample {
  /** The file's relative path. */
  readonly name: string;
  readonly before: string;
  readonly after: string;
  /** What the refusal must contain. With neither this nor `note`, the guard must have nothing to say. */
  readonly veto?: Patterns;
  /** What the result must contain. */
  readonly note?: Patterns;
}

const LINK = "link-to-the-sample";

/** The editor whose writes the guard judges. */
const rewrite: Editor<{ path: string; text: string }> = {
  name: "rewrite",
  api: 1,
  summary: "writes a sample",
  bounds: { fileBytes: Infinity, files: 1, changes: Infinity, argumentBytes: Infinity, plannedBytes: Infinity },
  tool: { name: "rewrite", description: "Write a sample.", parameters: { type: "object" } },
  prepare: (raw) => raw as never,
  paths: ({ path }) => [path],
  plan: ({ text }, files) =>
    files.map((file) => ({
      file,
      change: file.document.replace([{ from: 0, to: file.document.text.length, text: Document.parse(text).text }]),
    })),
};

export const guardTester = (guard: Guard): Tester<GuardSample> => ({
  keys: [
    ["name", "before", "after"],
    ["veto", "note"],
  ],
  titleOf: ({ name }) => name,
  async run(sample, folder) {
    const { name } = sample;

    async function write(changes: Partial<GuardSample & { path: string; plugin: Guard; signal: AbortSignal }> = {}) {
      const { before, after, path = name, plugin = guard, signal } = { ...sample, ...changes };
      // Core has notes of its own, so the result does not tell whether the guard made one.
      let noted = false;
      const check: Guard["check"] = async (...args) => {
        const verdict = await plugin.check(...args);
        noted ||= Boolean(verdict);
        return verdict;
      };
      const plugins = [{ ...plugin, check }, rewrite];
      const { cwd, pipelines } = await createWorkspace(folder, { [name]: before }, [{ plugins }]);
      if (path === LINK) await symlink(name, join(cwd, LINK));
      const result = await settle(pipelines.edit(rewrite.tool.name, { path, text: after }, signal));
      return { ...result, pipelines, verdict: result.refused ? "a veto" : noted ? "a note" : "nothing" };
    }

    const first = await write();
    const expected = sample.veto !== undefined ? "a veto" : sample.note !== undefined ? "a note" : "nothing";
    const judge = ({ verdict }: typeof first): Fault =>
      verdict === expected ? undefined : `it gave ${verdict}, not ${expected}`;
    const same = async (changes: Parameters<typeof write>[0], advice = ""): Promise<Fault> => {
      const other = await write(changes);
      return judge(other) && `${judge(other)}${advice}:\n${other.text}`;
    };

    const layouts = Object.entries(LAYOUTS).flatMap(([layout, save]) => {
      const [before, after] = [sample.before, sample.after].map((text) => save(text, sample.before));
      return before === after ? [] : [[layout, () => same({ before, after })]];
    });
    const variations: Record<string, () => Promise<Fault>> = {
      ...Object.fromEntries(layouts),
      // Windows lets few users make links.
      ...(process.platform !== "win32" && {
        "through a link": () => same({ path: LINK }, ". Judge a file by its realPath"),
      }),
      async undone() {
        // To veto an undo is the guard's right.
        const { text, refused } = await settle(first.pipelines.undo());
        return refused && CRASH.test(text) ? text : undefined;
      },
      async aborted() {
        const late = await outlastsAbort(guard.check.bind(guard), (check, signal) =>
          write({ plugin: { ...guard, check }, signal }),
        );
        return late ? "it went on working. Heed context.signal." : undefined;
      },
    };
    const fault = judge(first) ?? faultOfResult(first, { shows: sample.note, refusal: sample.veto });
    return { text: first.text, fault, variations };
  },
});
