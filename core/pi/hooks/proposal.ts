import { isDeepStrictEqual } from "node:util";
import { validateToolArguments } from "@earendil-works/pi-ai";
import type { Refusal } from "../../contract/refusal.ts";
import type { Editor } from "../../contract/writing.ts";
import { preview } from "../../edit/edit.ts";
import type { PlannedEdit } from "../../edit/plan.ts";
import type { FilePath } from "../../files/paths.ts";
import type { Registry } from "../../plugins/registry.ts";
import { type HookInput, namesOf, namesOfPath, textEditsIn } from "./hook-input.ts";
import { type TextEdit, textEditsOf } from "./text-edits.ts";

/** A call as it is put to Pi's hooks, before anything is written. */
export interface Proposal {
  readonly editor: Editor;
  readonly args: unknown;
  /** For each file, an input under each of its names. */
  readonly files: readonly (readonly HookInput[])[];
  /** The files that the call only copies from, or renames. */
  readonly sources: readonly string[];
  readonly outcome: { readonly planned: PlannedEdit } | { readonly refusal: Refusal };
}

/** Pi would check the arguments that hooks see, which for `edit` are no longer the editor's. */
export function validated({ tool }: Editor, args: unknown): unknown {
  return validateToolArguments(tool as never, { type: "toolCall", id: "", name: tool.name, arguments: args as never });
}

export async function propose(
  editor: Editor,
  args: unknown,
  registry: Registry,
  signal: AbortSignal,
): Promise<Proposal> {
  const { cwd } = registry.host;
  let planned: PlannedEdit;
  try {
    planned = await preview(editor, args, registry, signal);
  } catch (error) {
    const refusal = error as Refusal;
    return { editor, args, files: filesBehind(refusal, editor, args, cwd), sources: [], outcome: { refusal } };
  }
  const inputsOf = (place: FilePath, edits: readonly TextEdit[]): HookInput[] =>
    namesOf(place, cwd).map((path) => ({ path, edits }));
  const renamed = planned.outcomes.map(({ loaded }) => loaded).filter(({ place }) => place.to);
  // A rename is a new file, and the removal of the old one.
  const files = [
    ...planned.outcomes.map(({ loaded: { place }, plan: { change } }) =>
      inputsOf(place.to ?? place, place.to ? [{ oldText: "", newText: change.after.text }] : textEditsOf(change)),
    ),
    ...renamed.map(({ place, file }) => inputsOf(place, [{ oldText: file.document.text, newText: "" }])),
  ];
  const changed = new Set(planned.outcomes.map(({ loaded }) => loaded).filter(({ place }) => !place.to));
  const sources = [...new Set(planned.loaded.values())].flatMap((loaded) =>
    changed.has(loaded) ? [] : loaded.place.path,
  );
  return { editor, args, files, sources, outcome: { planned } };
}

/** Hooks get their say on the files that a refusal quotes. They may even mend a call in Pi's own shape. */
function filesBehind({ facts: { quotes = [] } }: Refusal, editor: Editor, args: unknown, cwd: string): HookInput[][] {
  const paths = editor.paths(args);
  const given = textEditsIn(args);
  const isPlain = isDeepStrictEqual(given, JSON.parse(JSON.stringify(Object(args).edits ?? null)));
  const edits = given && isPlain && new Set(paths).size === 1 ? given : [];
  const named = quotes.length > 0 ? quotes.map(({ path }) => path) : paths.slice(0, 1);
  return named.map((name) => namesOfPath(name, cwd).map((path) => ({ path, edits })));
}
