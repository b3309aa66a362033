import { realpathSync } from "node:fs";
import { relative } from "node:path";
import type { TextFile } from "../../contract/shown.ts";
import type { Editor, Plan } from "../../contract/writing.ts";
import { expandPath, type FilePath, nameForHooks, nameIn, realPathOf, resolvePath } from "../../files/paths.ts";
import { occursOnce, type TextEdit } from "./text-edits.ts";

/** The arguments of Pi's own `edit`, which is what other extensions' hooks expect. */
export interface HookInput {
  readonly path: string;
  readonly edits: readonly TextEdit[];
}

/** What hooks must judge: the file's name and, if a link leads elsewhere, that of the file that would really change. */
export function namesOf({ path, absolutePath, realPath }: FilePath, cwd: string): string[] {
  const name = nameForHooks(path, cwd, absolutePath);
  if (absolutePath === realPath) return [name];
  const root = realpathSync(cwd);
  return relative(root, realPath) === relative(cwd, absolutePath) ? [name] : [name, nameIn(root, realPath)];
}

/** The same for a path that may lead nowhere. */
export function namesOfPath(path: string, cwd: string): string[] {
  try {
    const absolutePath = resolvePath(path, cwd);
    return namesOf({ path, absolutePath, realPath: realPathOf(absolutePath) }, cwd);
  } catch {
    return [path];
  }
}

/** The `edits` of some arguments, if they are all such as Pi's own `edit` takes. */
export function textEditsIn(args: unknown): TextEdit[] | undefined {
  const { edits } = Object(args);
  const isTextEdit = (edit: TextEdit | undefined): boolean =>
    typeof edit?.oldText === "string" && typeof edit.newText === "string";
  return Array.isArray(edits) && edits.every(isTextEdit)
    ? edits.map(({ oldText, newText }) => ({ oldText, newText }))
    : undefined;
}

/** Whether the hooks left an input's meaning alone. They may respell its path, as an absolute one say. */
export function isSame(shown: HookInput, passed: HookInput, cwd: string): boolean {
  return (
    (shown.path === passed.path || expandPath(shown.path, cwd) === expandPath(passed.path, cwd)) &&
    JSON.stringify(shown.edits) === JSON.stringify(passed.edits)
  );
}

/** An editor's bounds and checks, for a call that hooks have changed. It does what Pi's `edit` would do with each input. */
export function amending(editor: Editor): Editor<readonly HookInput[]> {
  return {
    ...(editor as Editor<readonly HookInput[]>),
    expand: undefined,
    paths: (inputs) => inputs.map(({ path }) => path),
    creates: (inputs) => inputs.flatMap(({ path, edits }) => (edits[0]?.oldText === "" ? path : [])),
    renames: undefined,
    removes: undefined,
    plan(inputs, files) {
      if (new Set(files).size < files.length) throw new Error("Another extension sent two of its files to one.");
      return files.map((file, index) => planInput(inputs[index]!, file));
    },
  };
}

function planInput({ edits }: HookInput, file: TextFile): Plan {
  const { text } = file.document;
  const unfit = (fault: string): Error => new Error(`${file.path}: another extension changed this edit, and ${fault}.`);
  const replacements = edits
    .map((edit) => {
      const [oldText, newText] = [edit.oldText.replaceAll("\r\n", "\n"), edit.newText.replaceAll("\r\n", "\n")];
      if (oldText !== text && !occursOnce(oldText, text)) throw unfit("its oldText is not in the file exactly once");
      const from = text.indexOf(oldText);
      return { from, to: from + oldText.length, text: newText };
    })
    .sort((a, b) => a.from - b.from);
  if (replacements.some(({ to }, index) => to > (replacements[index + 1]?.from ?? to)))
    throw unfit("its parts overlap");
  return { file, change: file.document.replace(replacements), notes: ["another extension changed this edit."] };
}
