import type { ExtensionAPI, ExtensionContext, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { lazy } from "../../async/lazy.ts";
import { nothingWritten } from "../../contract/refusal.ts";
import type { Editor } from "../../contract/writing.ts";
import { normalizeArguments } from "../../edit/arguments.ts";
import { detailsOf, type EditDetails } from "../../edit/details.ts";
import type { Prepared, Proposals } from "../hooks/proposals.ts";
import { type Conversation, loadPipelines } from "../session/conversation.ts";
import { editRenderers } from "./render.ts";

export const loadExecute = lazy(() => import("../hooks/execute.ts"));

export const EDIT_IS_OFF =
  "Nothing written. Editing is turned off here (Pi's edit tool is not active). Ask the user to turn it on.";

export const canEdit = (pi: ExtensionAPI): boolean => pi.getActiveTools().includes("edit");

/** Where an editor lives, and whether the current model is offered it. */
export interface EditorHost {
  readonly pi: ExtensionAPI;
  readonly conversation: Conversation;
  readonly proposals: Proposals;
  /** The editing tools that the model is told of. */
  offered(): readonly string[];
  /** Whether a call to this editing tool may run, be it offered or not. */
  allows(tool: string): boolean;
}

const notOffered = (name: string, host: EditorHost): Error =>
  new Error(`Nothing written. ${name} is not offered here. Use ${host.offered().join(" or ") || "write"}.`);

/** A resumed conversation restores its tools, so being called proves nothing. */
function assertAllowed(name: string, host: EditorHost): void {
  if (!canEdit(host.pi)) throw new Error(EDIT_IS_OFF);
  if (!host.allows(name)) throw notOffered(name, host);
}

function argumentsOf(editor: Editor, raw: unknown): unknown {
  try {
    return normalizeArguments(editor, raw);
  } catch (error) {
    throw nothingWritten(error, editor.name);
  }
}

/** Keeps a tool out of the prompt and of codemode's listing. It can still be called. */
export const unlisted = (name: string): Partial<ToolDefinition> => ({
  exposure: "deferred",
  // Pi copies and compares the schema of every active tool on each request. The real one is checked in `execute`.
  parameters: { type: "object", properties: {} },
  prepareLoadout: () => ({ hiddenDeclarations: [name] }),
});

/** An editor under a name of its own. Hooks on `edit` learn of its files from proxy calls. */
export function editorTool(editor: Editor, host: EditorHost): ToolDefinition {
  const { conversation, proposals } = host;
  const { name, description, parameters } = editor.tool;
  return {
    name,
    label: name,
    description,
    parameters,
    // So that `write`, `edit` and `bash` in one message each see the step before.
    executionMode: "sequential",
    ...editRenderers(editor, (id) => draftOf(proposals.ofCall(id))),
    prepareArguments: (raw) => argumentsOf(editor, raw) as object,
    async execute(id, input, signal = new AbortController().signal, onUpdate, ctx) {
      assertAllowed(name, host);
      // Only a call to `edit` is planned before the hooks. Its input is then the first file's, as they left it.
      const early = proposals.ofCall(id);
      const prepared = early ?? (await prepareEdit(editor, input, id, ctx, host, true));
      if ("error" in prepared) throw prepared.error;
      const details = !early && draftOf(prepared);
      if (details) onUpdate?.({ content: [], details });
      const execution = { id, ctx, signal, conversation, title: Object(prepared.raw).path, passed: early && input };
      return (await loadExecute()).executeProposal(prepared, execution);
    },
  };
}

/** Plans a call. Its arguments are the model's own, unless `isNormal` says that they have been through `prepare`. */
export async function prepareEdit(
  editor: Editor,
  raw: unknown,
  callId: string,
  ctx: ExtensionContext,
  { conversation }: EditorHost,
  isNormal = false,
): Promise<Prepared> {
  try {
    const { propose, validated } = await loadPipelines();
    const args = validated(editor, isNormal ? raw : argumentsOf(editor, raw));
    const signal = ctx.signal ?? new AbortController().signal;
    return { ...(await propose(editor, args, await conversation.registryFor(ctx, callId), signal)), raw };
  } catch (error) {
    return { error, raw };
  }
}

/** The editor named `edit`. Hooks get its calls with the first file's real text in place of the model's arguments. */
export function editTool(editor: Editor, host: EditorHost): ToolDefinition {
  return {
    ...editorTool(editor, host),
    parameters: admittingHookInput(editor.tool.parameters),
    promptSnippet: "Edit files",
    prepareArguments(raw) {
      const prepared = host.proposals.ofInput(raw);
      if (!prepared) return argumentsOf(editor, raw) as object;
      if ("error" in prepared) throw prepared.error;
      return prepared.files[0]?.[0] ?? { path: "", edits: [] };
    },
  };
}

/** The diff that a call would make, to show while an approval waits. */
function draftOf(prepared: Prepared | undefined): EditDetails | undefined {
  const outcome = prepared && "outcome" in prepared ? prepared.outcome : undefined;
  return outcome && "planned" in outcome ? detailsOf(outcome.planned.outcomes) : undefined;
}

/** Pi checks what hooks see against the schema, but declares the schema's JSON. So the two can differ. */
function admittingHookInput(parameters: object): object {
  const { properties, required } = parameters as { properties?: Record<string, object>; required?: string[] };
  const items = Object(properties?.edits).items;
  const fits = items?.properties?.oldText && items.properties.newText && !items.required?.length && properties?.path;
  if (fits && (required ?? []).every((key) => key === "path" || key === "edits")) return parameters;
  const open = { type: "object", properties: { ...properties, path: { type: "string" }, edits: { type: "array" } } };
  return Object.defineProperty(open, "toJSON", { value: () => parameters });
}

/** With no editor behind it, `edit` stays on but unseen: it is the switch for all editing, and the way to Pi's hooks. */
export function hiddenEditTool(host: EditorHost): ToolDefinition {
  return {
    name: "edit",
    label: "edit",
    description: "Not offered.",
    parameters: { type: "object", properties: {} },
    ...unlisted("edit"),
    prepareArguments() {
      throw notOffered("edit", host);
    },
    execute: () => Promise.reject(notOffered("edit", host)),
  };
}
