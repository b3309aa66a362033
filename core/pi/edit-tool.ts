import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { Editor } from "../contract/writing.ts";
import { normalizeArguments } from "../edit/arguments.ts";
import { refusal } from "../edit/refusal.ts";
import type { Approval } from "./approval.ts";
import type { Conversation } from "./conversation.ts";
import { editRenderers } from "./render.ts";

export const EDIT_IS_OFF =
  "Nothing written. Editing is turned off here (Pi's edit tool is not active). Ask the user to turn it on.";

export const canEdit = (pi: ExtensionAPI): boolean => pi.getActiveTools().includes("edit");

/** Where an editor lives, and whether the current model is offered it. */
export interface EditorHost {
  readonly pi: ExtensionAPI;
  readonly conversation: Conversation;
  readonly approval: Approval;
  /** The editing tools that the model is told of. */
  offered(): readonly string[];
  /** Whether a call to this editing tool may run, be it offered or not. */
  allows(tool: string): boolean;
}

const notOffered = (name: string, host: EditorHost): Error =>
  new Error(`Nothing written. ${name} is not offered here. Use ${host.offered().join(" or ") || "write"}.`);

/** Keeps a tool out of the prompt and of codemode's listing. It can still be called. */
export const unlisted = (name: string): Partial<ToolDefinition> => ({
  exposure: "deferred",
  prepareLoadout: () => ({ hiddenDeclarations: [name] }),
});

export function editorTool(editor: Editor, host: EditorHost): ToolDefinition {
  const { pi, conversation, approval } = host;
  const { name, description, parameters } = editor.tool;
  const isEdit = name === "edit";
  const tool: ToolDefinition = {
    name,
    label: name,
    description,
    parameters,
    // So that `write`, `edit` and `bash` in one message each see the step before.
    executionMode: "sequential",
    ...(isEdit && { promptSnippet: "Edit files" }),
    prepareArguments(raw) {
      try {
        const args = normalizeArguments(editor, raw) as object;
        // Hooks written for Pi's own `edit` expect these two keys.
        return isEdit ? { path: editor.paths(args)[0], edits: [], ...args } : args;
      } catch (error) {
        throw refusal(error, editor.name);
      }
    },
    async execute(id, args, signal = new AbortController().signal, _onUpdate, ctx) {
      // A resumed conversation restores its tools, so being called proves nothing.
      if (!canEdit(pi)) throw new Error(EDIT_IS_OFF);
      if (!host.allows(name)) throw notOffered(name, host);
      const shown = isEdit ? (args as { path?: unknown }).path : undefined;
      const { text, details } = await conversation.edit(
        editor,
        args,
        ctx,
        {
          signal,
          approve: (places) => approval.approve(places, shown, id, ctx),
        },
        id,
      );
      return { content: [{ type: "text", text }], details };
    },
    ...editRenderers(editor),
  };
  return isEdit ? answeringProbes(tool, approval) : tool;
}

/** With no editor behind it, `edit` stays on but unseen: it is the switch for all editing, and the way to Pi's hooks. */
export function hiddenEditTool(host: EditorHost): ToolDefinition {
  const tool: ToolDefinition = {
    name: "edit",
    label: "edit",
    description: "Not offered.",
    parameters: { type: "object", properties: {} },
    ...unlisted("edit"),
    execute: () => Promise.reject(notOffered("edit", host)),
  };
  return answeringProbes(
    {
      ...tool,
      prepareArguments: () => {
        throw notOffered("edit", host);
      },
    },
    host.approval,
  );
}

function answeringProbes(tool: ToolDefinition, approval: Approval): ToolDefinition {
  return {
    ...tool,
    prepareArguments: (raw) => (approval.isProbe(raw) ? raw : tool.prepareArguments?.(raw)),
    execute: async (id, args, ...rest) =>
      approval.answer(id, args as object)
        ? { content: [{ type: "text", text: "Allowed." }], details: undefined }
        : tool.execute(id, args, ...rest),
  };
}
