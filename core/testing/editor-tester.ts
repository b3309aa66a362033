import type { Config } from "../contract/config.ts";
import type { Editor } from "../contract/writing.ts";
import { clip } from "../messages/words.ts";
import { CRASH, type Fault, faultOfResult, outlastsAbort, type Patterns, type Tester } from "./tester.ts";
import { createWorkspace, type Files, LAYOUTS, mapFiles, settle } from "./workspace.ts";

export interface EditorSample {
  readonly files: Files;
  /** The tool's arguments, or a function that makes them from what `read` showed of each file. */
  readonly args: Readonly<Record<string, unknown>> | ((reads: Files) => object);
  /** The files that the call changes or makes, as they must be after it. One that it removes or renames is `null`. */
  readonly after?: Readonly<Record<string, string | null>>;
  /** What the result must contain. */
  readonly shows?: Patterns;
  /** For a call that must be refused: what the message must contain. */
  readonly refusal?: Patterns;
}

export const editorTester = (editor: Editor, defaults: Config): Tester<EditorSample> => ({
  keys: [
    ["files", "args"],
    ["after", "shows", "refusal"],
  ],
  titleOf: ({ files }) => Object.keys(files).join(" and "),
  async run(sample, folder) {
    const { files: before, args } = sample;
    const entries = Object.entries({ ...before, ...sample.after });
    const after = Object.fromEntries(entries.filter(([, text]) => text !== null)) as Files;

    async function call(files: Files, plugin = editor, signal?: AbortSignal) {
      const { pipelines, contents } = await createWorkspace(folder, files, [defaults, { plugins: [plugin] }]);
      const reads: Record<string, string> = {};
      for (const path of Object.keys(files)) reads[path] = (await settle(pipelines.read({ path }))).text;
      const raw = typeof args === "function" ? args(reads) : args;
      return { ...(await settle(pipelines.edit(editor.tool.name, raw, signal))), pipelines, contents };
    }

    const first = await call(before);
    const fault = faultOfResult(first, sample) ?? differenceOf(await first.contents(), after);
    if (first.refused) return { text: first.text, fault, variations: {} };

    const layouts = Object.entries(LAYOUTS).map(([name, save]) => [
      name,
      async () => {
        const saved = (files: Files): Files =>
          mapFiles(files, (text, path) => (path in before ? save(text, before[path]!) : plain(text)));
        const { text, contents } = await call(saved(before));
        // Saving the outcome again leaves an editor free to end the last line.
        const difference = differenceOf(saved(await contents()), saved(after));
        return difference && `${difference}:\n${text}`;
      },
    ]);
    const variations: Record<string, () => Promise<Fault>> = {
      ...Object.fromEntries(layouts),
      async empty() {
        // A function that makes arguments may well need the lines that are gone.
        const result = await call(mapFiles(before, () => "")).catch(() => undefined);
        return result?.refused && CRASH.test(result.text)
          ? `the message should say what to send: ${result.text}`
          : undefined;
      },
      async undone() {
        const { text, refused } = await settle(first.pipelines.undo());
        return refused ? text : differenceOf(await first.contents(), before);
      },
      async aborted() {
        const late = await outlastsAbort(editor.plan.bind(editor), (plan, signal) =>
          call(before, { ...editor, plan }, signal),
        );
        return late ? "it went on working. Heed context.signal." : undefined;
      },
    };
    return { text: first.text, fault, variations };
  },
});

/** A new name has the layout of the file that was renamed to it, or that of no file. */
const plain = (text: string): string => text.replace(/^\uFEFF|\r?\n$|\r(?=\n)/g, "");

function differenceOf(found: Files, expected: Files): Fault {
  const name = Object.keys({ ...expected, ...found }).find((name) => found[name] !== expected[name]);
  if (name === undefined) return undefined;
  const quote = (files: Files): string => clip(JSON.stringify(files[name] ?? null), 800);
  return `${name} holds ${quote(found)}, not ${quote(expected)}`;
}
