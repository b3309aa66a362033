import { createEditToolDefinition, type ExtensionAPI, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { declaredEditors, editorsOf, type Setup } from "../config/setup.ts";
import type { Editor } from "../contract/writing.ts";
import { matchesGlob } from "../text/glob.ts";
import { Approval } from "./approval.ts";
import type { Conversation } from "./conversation.ts";
import { canEdit, EDIT_IS_OFF, type EditorHost, editorTool, hiddenEditTool, unlisted } from "./edit-tool.ts";
import { readTool, stockRead } from "./read-tool.ts";

/** Keeps Pi's tools in step with the plugins in force, and our editors in step with Pi's `edit` switch. */
export class Tools implements EditorHost {
  readonly pi: ExtensionAPI;
  readonly conversation: Conversation;
  readonly approval = new Approval();
  /** Every editing tool ever registered, as Pi has no way to take one back. */
  readonly known = new Map<string, Editor>();
  private callable: readonly string[] = [];
  private declared: readonly string[] = [];
  /** Our editors that were on when `edit` last was. They go off with it, and only they come back with it. */
  private following = new Set<string>();
  private couldEdit: boolean | undefined;

  constructor(pi: ExtensionAPI, conversation: Conversation) {
    this.pi = pi;
    this.conversation = conversation;
    conversation.offers = (tool) => (this.known.has(tool) ? this.offered() : pi.getActiveTools()).includes(tool);
    // These are on from the start, so that Pi's flags and other extensions can turn them off.
    for (const editor of editorsOf(conversation.setup)) {
      this.learn(editor);
      if (editor.tool.name !== "edit") pi.registerTool(editorTool(editor, this));
    }
    pi.on("before_agent_start", () => this.follow());
    // A tool may turn `edit` on in the middle of a run, as one that ends a plan does.
    pi.on("tool_execution_end", () => this.follow());
    pi.on("session_tree", () => this.follow());
    // Pi answers a call to an inactive tool with "not found", which would send a model looking for another way to write.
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

  allows(tool: string): boolean {
    return this.callable.includes(tool) && this.pi.getActiveTools().includes(tool);
  }

  /** The tools of Pi and of other extensions. */
  foreign(): string[] {
    return this.pi.getAllTools().flatMap(({ name }) => (this.known.has(name) ? [] : name));
  }

  /** Offers the tools of a setup or, with none, Pi's own `read` and `edit`. */
  offer(setup: Setup | undefined): void {
    const { pi, conversation } = this;
    const editors = setup ? editorsOf(setup) : [];
    // Registering again reactivates every tool of a --tools list.
    const active = [...pi.getActiveTools(), ...editors.flatMap((editor) => this.learn(editor))];
    if (setup) conversation.setup = setup;
    this.callable = editors.map((editor) => editor.tool.name);
    this.declared = setup ? declaredEditors(setup, (tool) => isAskedFor(pi, tool)).map(({ tool }) => tool.name) : [];

    const others = [...this.known].flatMap(([name, editor]) =>
      name === "edit" ? [] : { ...editorTool(editor, this), ...(!this.declared.includes(name) && unlisted(name)) },
    );
    const edit = editors.find((editor) => editor.tool.name === "edit");
    const main = setup
      ? [readTool(pi, conversation), edit ? editorTool(edit, this) : hiddenEditTool(this)]
      : [stockRead(pi, conversation.cwd), createEditToolDefinition(conversation.cwd) as unknown as ToolDefinition];
    // A tool that activates itself would stay on in a read-only setup.
    for (const tool of [...main, ...others]) pi.registerTool({ ...tool, defaultActive: false });
    this.follow(active);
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

/** Whether the user named a tool. Being active proves nothing, as ours start so and a resume restores them. */
function isAskedFor(pi: ExtensionAPI, tool: string): boolean {
  const flags = process.argv.filter((_, at, args) => ["--tools", "-t"].includes(args[at - 1]!));
  const named = [...flags.flatMap((list) => list.split(",")), ...(pi.getSettings().defaultTools ?? [])];
  return named.some((name) => matchesGlob(name.trim().replace(/^\+/, ""), tool));
}
