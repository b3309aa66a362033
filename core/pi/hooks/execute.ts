import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { quotingUnseen } from "../../edit/announce.ts";
import { detailsOfFile, withNames } from "../../edit/details.ts";
import type { EditResult } from "../../edit/edit.ts";
import { deliver } from "../../edit/refusal.ts";
import type { Conversation } from "../session/conversation.ts";
import { amending, type HookInput, isSame, textEditsIn } from "./hook-input.ts";
import { HookRunner } from "./hook-runner.ts";
import type { Proposal } from "./proposal.ts";
import type { ToolResult } from "./proxy-calls.ts";

export interface Execution {
  readonly id: string;
  readonly ctx: ExtensionToolContext;
  readonly signal: AbortSignal;
  readonly conversation: Conversation;
  /** For a call to `edit` itself, which showed hooks the first file: its input as they left it. */
  readonly passed?: unknown;
  /** The `path` that the model sent, by which Pi's records title the call. */
  readonly title?: unknown;
}

/** Puts each file to Pi's hooks, writes all or none, and lets the hooks see the results. */
export async function executeProposal(proposal: Proposal, execution: Execution): Promise<ToolResult> {
  const { ctx, conversation, signal, id } = execution;
  const { editor, args, outcome } = proposal;
  const hooks = new HookRunner(conversation.proxyCalls, ctx);
  const ask = conversation.askToRead(() => hooks.ctx);
  const registry = await conversation.registryFor(ctx, id);
  let result: EditResult;
  let amended: HookInput[] | undefined;
  try {
    for (const path of proposal.sources) {
      const reason = await ask(path);
      if (reason !== undefined) throw hooks.objection(path, reason);
    }
    amended = await runCallHooks(proposal, hooks, execution);
    if (amended && "planned" in outcome && outcome.planned.outcomes.some(({ loaded }) => loaded.place.isEntry))
      throw new Error(
        "Nothing written. Another extension changed this call, which it cannot do to one that renames or removes a file. Send the other edits apart; if there are none, tell the user.",
      );
    if (amended && ("planned" in outcome || proposal.files[0]![0]!.edits.length > 0)) {
      for (const { path } of amended) await ask(path);
      // The model has not seen the text that a hook put in.
      result = await conversation.edit(amending(editor), amended, ctx, { signal, restores: true }, id);
    } else if ("planned" in outcome) {
      // A question may prompt the user, so it cannot wait until the files are locked. The result goes by the answers.
      for (const { plan } of await quotingUnseen(outcome.planned.outcomes, registry)) await ask(plan.file.path);
      result = await conversation.edit(editor, args, ctx, { signal, previewed: outcome.planned }, id);
    } else throw outcome.refusal;
  } catch (cause) {
    const error = await deliver(cause, editor.name, registry, ask);
    await hooks.fail(error);
    throw error;
  }
  const { text, details } = result;
  // A file whose change a hook took back has no details.
  const indexOf = (file: number): number =>
    amended ? details.files.findIndex(({ path }) => path === amended[file]!.path) : file;
  return hooks.conclude(text, withNames(details, execution.title), (file) => detailsOfFile(details, indexOf(file)));
}

/** Gives an input for each file if the hooks changed any. */
async function runCallHooks(
  { files }: Proposal,
  hooks: HookRunner,
  { passed, ctx: { cwd } }: Execution,
): Promise<HookInput[] | undefined> {
  const inputs: HookInput[] = [];
  for (const [file, names] of files.entries()) {
    for (const [alias, shown] of names.entries()) {
      const answer = file + alias === 0 && passed ? passed : await hooks.askToEdit(shown, file);
      const [{ path }, edits] = [Object(answer), textEditsIn(answer)];
      if (typeof path !== "string" || !edits)
        throw new Error(`Nothing written. ${shown.path}: another extension left this edit malformed.`);
      if (alias === 0) inputs.push({ path, edits });
      else if (!isSame({ path: shown.path, edits: inputs[file]!.edits }, { path, edits }, cwd))
        throw new Error(
          `Nothing written. ${names[0]!.path}: another extension treats it and ${shown.path} differently.`,
        );
    }
  }
  return inputs.some((input, file) => !isSame(files[file]![0]!, input, cwd)) ? inputs : undefined;
}
