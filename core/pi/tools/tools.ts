import { createEditToolDefinition, type ExtensionAPI, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { declaredEditors, type Setup, withEditors } from "../../config/setup.ts";
import type { Editor } from "../../contract/writing.ts";
import { Proposals } from "../hooks/proposals.ts";
import type { Conversation } from "../session/conversation.ts";
import {
  canEdit,
  EDIT_IS_OFF,
  type EditorHost,
  editorTool,
  editTool,
  hiddenEditTool,
  loadExecute,
  prepareEdit,
  unlisted,
} from "./edit-tool.ts";
import { Owners } from "./owners.ts";
import { keepKeysOptional, leaveBadJsonToPi } from "./providers.ts";
import { readTool, stockRead } from "./read-tool.ts";
import { editRenderers, readRenderers } from "./render.ts";
import { isRequested } from "./requested-tools.ts";

/** Keeps Pi's tools in step with the plugins in force, and our editors in step with Pi's `edit` switch. */
export class Tools implements EditorHost {
  readonly pi: ExtensionAPI;
  readonly conversation: Conversation;
  readonly proposals: Proposals;
  readonly owners: Owners;
  /** Every editing tool ever registered, as Pi has no way to take one back. */
  readonly known = new Map<string, Editor>();
  private readonly leavingBadJson: ReturnType<typeof leaveBadJsonToPi>;
  private callable: readonly string[] = [];
  private declared: readonly string[] = [];
  /** Our editors that were on when `edit` last was. They go off with it, and only they come back with it. */
  private following = new Set<string>();
  private couldEdit: boolean | undefined;

  constructor(pi: ExtensionAPI, conversation: Conversation) {
    this.pi = pi;
    this.conversation = conversation;
    this.owners = new Owners(pi);
    this.leavingBadJson = leaveBadJsonToPi(pi);
    keepKeysOptional(pi, (tool) => this.callable.includes(tool));
    this.proposals = new Proposals(pi, {
      writes: (tool, raw) => (tool === "write" || this.callable.includes(tool)) && !conversation.proxyCalls.has(raw),
      prepare: (tool, raw, id, ctx) =>
        tool === "edit" && this.allows(tool) ? prepareEdit(this.known.get(tool)!, raw, id, ctx, this) : undefined,
    });
    conversation.loadEditing = loadExecute;
    conversation.offers = (tool) => (this.known.has(tool) ? this.offered() : pi.getActiveTools()).includes(tool);
    // These are on from the start, so that Pi's flags and other extensions can turn them off.
    for (const editor of conversation.setup.editors) {
      this.learn(editor);
      if (editor.tool.name !== "edit") pi.registerTool(editorTool(editor, this));
    }
    // After a reload, Pi draws the old rows before `read` and `edit` are registered.
    pi.registerToolRenderer((name, next) => {
      if (this.couldEdit !== undefined || !["read", "edit"].includes(name) || this.owners.of(name)) return next();
      return name === "read" ? readRenderers(stockRead(pi, conversation.cwd)) : editRenderers(this.known.get(name)!);
    });
    pi.on("before_agent_start", () => this.follow());
    // A tool may turn `edit` on in the middle of a run, as one that ends a plan does.
    pi.on("tool_execution_end", () => this.follow());
    pi.on("session_tree", () => this.follow());
    // Pi answers a call to an inactive tool with "not found", which would send a model looking for another way to write.
    // Its `directCallError` would do, but came in 1.11 and needs a tool of ours to be active.
    pi.on("message_end", ({ message }) => {
      if (message.role !== "toolResult" || !message.isError || !this.known.has(message.toolName) || canEdit(pi))
        return undefined;
      const [first] = message.content;
      const notFound = first?.type === "text" && first.text === `Tool ${message.toolName} not found`;
      return notFound ? { message: { ...message, content: [{ type: "text", text: EDIT_IS_OFF }] } } : undefined;
    });
  }

  offered(): readonly string[] {
    return this.declared.filter((name) => this.allows(name));
  }

  /** Our tools that the model has now. */
  inUse(): string[] {
    const reads = this.pi.getActiveTools().includes("read") && !this.owners.of("read");
    return [...(reads ? ["read"] : []), ...(canEdit(this.pi) ? this.offered() : [])];
  }

  allows(tool: string): boolean {
    // A proxy call sent to another's `edit` would be carried out.
    return this.callable.includes(tool) && this.pi.getActiveTools().includes(tool) && !this.owners.of("edit");
  }

  /** The tools of Pi and of other extensions. */
  foreign(): string[] {
    return this.pi.getAllTools().flatMap(({ name }) => (this.known.has(name) ? [] : name));
  }

  /** Offers the tools of a setup or, with none, Pi's own `read` and `edit`. */
  offer(wanted: Setup | undefined): void {
    const { pi, conversation, owners } = this;
    const setup = wanted && owners.of("edit") ? withEditors(wanted, []) : wanted;
    const editors = setup ? setup.editors : [];
    // Registering again reactivates every tool of a --tools list.
    const active = [...pi.getActiveTools(), ...editors.flatMap((editor) => this.learn(editor))];
    if (setup) conversation.setup = setup;
    this.callable = editors.map((editor) => editor.tool.name);
    this.declared = setup ? declaredEditors(setup, (tool) => isRequested(pi, tool)).map(({ tool }) => tool.name) : [];

    const others = [...this.known].flatMap(([name, editor]) =>
      name === "edit" ? [] : { ...editorTool(editor, this), ...(!this.declared.includes(name) && unlisted(name)) },
    );
    const edit = editors.find((editor) => editor.tool.name === "edit");
    const main = setup
      ? [readTool(pi, conversation), edit ? editTool(edit, this) : hiddenEditTool(this)].map((tool) =>
          conversation.proxyCalls.servedBy(tool),
        )
      : [stockRead(pi, conversation.cwd), createEditToolDefinition(conversation.cwd) as unknown as ToolDefinition];
    for (const tool of [...main, ...others]) owners.register(this.leavingBadJson(tool));
    this.follow(active);
  }

  /** What keeps the model from the tools of a setup, in words for the user. */
  conflicts(setup: Setup | undefined): string[] {
    if (!setup) return [];
    const editors = setup.editors.map((editor) => editor.tool.name);
    const taken = ["read", ...(editors.length > 0 ? ["edit"] : [])].flatMap((tool) => {
      const owner = this.owners.of(tool);
      const ours = tool === "read" ? "read is" : "editors are";
      const choice = `To choose, turn one of the two off in "pi config", or leave out its -e flag.`;
      return owner ? `${owner} owns ${tool}, so pi-splice's ${ours} not in use. ${choice}` : [];
    });
    const hasNone = editors.length > 0 && canEdit(this.pi) && !this.owners.of("edit") && this.offered().length === 0;
    const cause = `Pi's flags leave out ${editors.join(" and ")}, or another extension does`;
    return hasNone ? [...taken, `this model has no editor, as ${cause}.`] : taken;
  }

  /** Notes an editor, and gives its tool's name if that is new. */
  private learn(editor: Editor): string[] {
    const { name } = editor.tool;
    const isNew = !this.known.has(name) && name !== "edit";
    this.known.set(name, editor);
    if (isNew) this.following.add(name);
    return isNew ? [name] : [];
  }

  private follow(active = this.pi.getActiveTools()): void {
    const isOurs = (name: string): boolean => name !== "edit" && this.known.has(name);
    const on = active.includes("edit");
    if (on) this.following = new Set([...active.filter(isOurs), ...(this.couldEdit === false ? this.following : [])]);
    this.couldEdit = on;
    const wanted = new Set(on ? [...active, ...this.following] : active.filter((name) => !isOurs(name)));
    const now = this.pi.getActiveTools();
    if (now.length !== wanted.size || now.some((name) => !wanted.has(name))) this.pi.setActiveTools([...wanted]);
  }
}
