import { isDeepStrictEqual } from "node:util";
import { validateToolArguments } from "@earendil-works/pi-ai";
import type { Journal } from "../../contract/sight.ts";
import type { Editor } from "../../contract/writing.ts";
import { preview } from "../../edit/edit.ts";
import { type PlannedEdit, resolveRequest } from "../../edit/plan.ts";
import { Registry } from "../../plugins/registry.ts";
import { type HookInput, namesOf, textEditsIn } from "./hook-input.ts";
import { textEditsOf } from "./text-edits.ts";

/** A call as it is put to Pi's hooks, before anything is written. */
export interface Proposal {
  readonly editor: Editor;
  readonly args: unknown;
  /** For each file, an input under each of its names. */
  readonly files: readonly (readonly HookInput[])[];
  /** The files that the call reads for the model: those that it only copies from, or whose lines its refusal shows. */
  readonly sources: readonly string[];
  readonly outcome: { readonly planned: PlannedEdit } | { readonly refusal: Error };
  /** Stores the records that the editor held back for delivery. The model gets nothing from a call that a hook blocks. */
  record(): void;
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
  const { host } = registry;
  const { cwd } = host;
  const deferred: (() => void)[] = [];
  const journal = (plugin: string): Journal => {
    const stored = host.journal(plugin);
    return {
      ...stored,
      add: (record, onDelivery) => (onDelivery ? void deferred.push(() => stored.add(record)) : stored.add(record)),
    };
  };
  const record = (): void => {
    for (const add of deferred.splice(0)) add();
  };
  let planned: PlannedEdit;
  try {
    planned = await preview(editor, args, new Registry(registry.setup, { ...host, journal }), signal);
  } catch (error) {
    const refusal = error as Error;
    const files = await filesBehind(refusal, editor, args, registry);
    // A refusal that leaves a record has shown lines, as a read would.
    const sources = deferred.length > 0 ? files.flat().map(({ path }) => path) : [];
    return { editor, args, files, sources, outcome: { refusal }, record };
  }
  const files = planned.outcomes.map(({ loaded, plan }) => {
    const edits = textEditsOf(plan.change);
    return namesOf(loaded.place, cwd).map((path) => ({ path, edits }));
  });
  const changed = new Set(planned.outcomes.map(({ loaded }) => loaded));
  const others = [...new Set(planned.loaded.values())].filter((loaded) => !changed.has(loaded));
  const sources = others.flatMap(({ place }) => namesOf(place, cwd));
  return { editor, args, files, sources, outcome: { planned }, record };
}

/** A refusal may quote a file, so hooks get their say on it too. They may even mend a call in Pi's own shape. */
async function filesBehind(refusal: Error, editor: Editor, args: unknown, registry: Registry): Promise<HookInput[][]> {
  const names = await resolveRequest(editor, args, registry).then(
    ({ paths }) => {
      const quoted = [...paths.values()].filter(({ path }) => refusal.message.includes(path));
      return (quoted.length > 0 ? quoted : [...paths.values()]).map((place) => namesOf(place, registry.host.cwd));
    },
    () => [editor.paths(args).slice(0, 1)],
  );
  const given = textEditsIn(args);
  const isPlain = isDeepStrictEqual(given, JSON.parse(JSON.stringify(Object(args).edits ?? null)));
  const edits = given && isPlain && new Set(editor.paths(args)).size === 1 ? given : [];
  return names.map((aliases) => aliases.map((path) => ({ path, edits })));
}
