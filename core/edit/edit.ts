import type { Editor } from "../contract/writing.ts";
import { withLocks } from "../files/locks.ts";
import type { FilePath } from "../files/paths.ts";
import type { Registry } from "../plugins/registry.ts";
import { messageOf } from "../text/words.ts";
import { announce } from "./announce.ts";
import { commit, PartialWrite } from "./commit.ts";
import { detailsOf, type EditDetails } from "./details.ts";
import type { Outcome } from "./outcome.ts";
import { type PlannedEdit, planEdit, resolveRequest } from "./plan.ts";
import { refusal } from "./refusal.ts";

export interface EditCall {
  readonly signal: AbortSignal;
  /** Asks the host's own hooks about each file, before any lock is taken. Throws to refuse. */
  approve?(places: readonly FilePath[]): Promise<void>;
  /** What `preview` gave for this call. It is checked again under the lock. */
  readonly previewed?: PlannedEdit;
  /** The new text is an earlier version's, which the model may never have seen. */
  readonly restores?: boolean;
  /** Called once the files are written, while they are still locked. */
  onWritten?(outcomes: readonly Outcome[]): void;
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
    return await planEdit(await resolveRequest(editor, args, registry), registry, signal);
  } catch (error) {
    throw refusal(signal.aborted ? new Error("Operation aborted") : error, editor.name);
  }
}

/** The one write path: resolve, lock in order, plan, commit, announce. */
export async function edit(editor: Editor, args: unknown, registry: Registry, call: EditCall): Promise<EditResult> {
  const { signal } = call;
  let written = false;
  try {
    const request = await resolveRequest(editor, args, registry);
    const paths = [...request.paths.values()];
    await call.approve?.(paths);

    return await withLocks(registry.host.lock, paths, async () => {
      const { outcomes, unchanged } = await planEdit(request, registry, signal, call.previewed);
      await commit(outcomes, signal);
      written = true;
      call.onWritten?.(outcomes);
      return { text: await announce(outcomes, unchanged, registry, !call.restores), details: detailsOf(outcomes) };
    });
  } catch (error) {
    if (error instanceof PartialWrite) throw error;
    if (written) throw new Error(`Written, but then: ${messageOf(error)}. Read before going on.`, { cause: error });
    throw refusal(signal.aborted ? new Error("Operation aborted") : error, editor.name);
  }
}
