import { nothingWritten } from "../contract/refusal.ts";
import type { Editor } from "../contract/writing.ts";
import { withLocks } from "../files/locks.ts";
import type { FilePath } from "../files/paths.ts";
import { messageOf } from "../messages/words.ts";
import type { Registry } from "../plugins/registry.ts";
import { announce } from "./announce.ts";
import { commit, isUntouched, PartialWrite } from "./commit.ts";
import { detailsOf, type EditDetails } from "./details.ts";
import type { Outcome } from "./outcome.ts";
import { type EditRequest, type PlannedEdit, planEdit, resolveRequest } from "./plan.ts";
import { placesOf } from "./targets.ts";

export interface EditCall {
  readonly signal: AbortSignal;
  /** What `preview` gave for this call. It is checked again under the lock. */
  readonly previewed?: PlannedEdit;
  /** The new text is not the model's own, so it may never have seen it. */
  readonly restores?: boolean;
}

export interface EditResult {
  readonly text: string;
  readonly details: EditDetails;
}

/** What a call would write, for those who must see it first. It refuses as `edit` would. */
export async function preview(
  editor: Editor,
  args: unknown,
  registry: Registry,
  signal: AbortSignal,
): Promise<PlannedEdit> {
  try {
    const request = await resolveRequest(editor, args, registry, signal);
    await registry.host.log.recover(placesOf(request.paths.values()).map(({ realPath }) => realPath));
    return await planEdit(request, registry, signal);
  } catch (error) {
    throw nothingWritten(signal.aborted ? new Error("Operation aborted") : error, editor.name);
  }
}

export function edit(editor: Editor, args: unknown, registry: Registry, call: EditCall): Promise<EditResult> {
  let request: EditRequest;
  return write(registry, call.signal, {
    editor: editor.name,
    async places() {
      // Hooks have approved the files that the globs gave then.
      const { previewed, signal } = call;
      request = await resolveRequest(
        previewed ? { ...editor, expand: undefined } : editor,
        previewed?.args ?? args,
        registry,
        signal,
      );
      return placesOf(request.paths.values());
    },
    async plan() {
      const { previewed, signal } = call;
      // Far cheaper than to load the files again, which is needed only if one has changed.
      const stands = previewed && [...previewed.loaded.values()].every(isUntouched);
      return stands ? previewed : planEdit(request, registry, signal, previewed);
    },
    report: async ({ outcomes, unchanged }) => ({
      text: await announce(outcomes, unchanged, registry, !call.restores),
      details: detailsOf(outcomes),
    }),
  });
}

/** The steps of a write that differ between an edit and an undo. The last two run under the locks. */
interface Steps<Planned, Result> {
  readonly editor: string;
  /** The logged call that this one takes back. */
  readonly undoes?: string;
  places(): Promise<readonly FilePath[]>;
  plan(): Promise<Planned>;
  report(planned: Planned): Promise<Result>;
}

/** The one write path: resolve, lock in this Pi and among Pis, plan, commit, report. */
export async function write<Planned extends { readonly outcomes: readonly Outcome[] }, Result>(
  registry: Registry,
  signal: AbortSignal,
  steps: Steps<Planned, Result>,
): Promise<Result> {
  const { host, setup } = registry;
  let written = false;
  const locked = async (): Promise<Result> => {
    const planned = await steps.plan();
    await commit(planned.outcomes, registry, signal, steps.undoes);
    written = true;
    return steps.report(planned);
  };
  try {
    const places = await steps.places();
    return await withLocks(host.lock, places, () => host.log.hold(places, setup.bounds.lockWaitMs, signal, locked));
  } catch (error) {
    if (error instanceof PartialWrite) throw error;
    if (written) throw new Error(`Written, but then: ${messageOf(error)}. Read before going on.`, { cause: error });
    throw nothingWritten(signal.aborted ? new Error("Operation aborted") : error, steps.editor);
  }
}
