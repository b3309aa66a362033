import { createEditToolDefinition, type ExtensionAPI, type ToolDefinition } from "@earendil-works/pi-coding-agent";
import { editorsOf, type Setup } from "../config/setup.ts";
import type { Editor } from "../contract/writing.ts";
import { Approval } from "./approval.ts";
import type { Conversation } from "./conversation.ts";
import { canEdit, EDIT_IS_OFF, type EditorHost, editorTool, hiddenEditTool } from "./edit-tool.ts";
import { readTool, stockRead } from "./read-tool.ts";

/** Keeps Pi's tools in step with the plugins in force, and our editors in step with Pi's `edit` switch. */
export class Tools implements EditorHost {
  readonly pi: ExtensionAPI;
  readonly conversation: Conversation;
  readonly approval = new Approval();
  private editors: readonly string[] = [];
  /** Every editing tool ever registered, as Pi has no way to take one back. */
  readonly known = new Map<string, Editor>();

  constructor(pi: ExtensionAPI, conversation: Conversation) {
    this.pi = pi;
    this.conversation = conversation;
    this.register(conversation.setup);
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
    // Pi drops the tools that --tools or --exclude-tools rule out.
    const allowed = this.pi.getAllTools().map((tool) => tool.name);
    return this.editors.filter((name) => allowed.includes(name));
  }

  /** The tools of Pi and of other extensions. */
  foreign(): string[] {
    return this.pi.getAllTools().flatMap(({ name }) => (this.known.has(name) ? [] : name));
  }

  /** Offers the tools of a setup or, with none, Pi's own `read` and `edit`. */
  offer(setup: Setup | undefined): void {
    // Registering again reactivates every tool of a --tools list.
    const active = this.pi.getActiveTools();
    this.register(setup);
    this.follow(active);
  }

  private register(setup: Setup | undefined): void {
    const { pi, conversation } = this;
    if (setup) conversation.setup = setup;
    const editors = setup ? editorsOf(setup).map((editor) => editorTool(editor, this)) : [];
    this.editors = editors.map((tool) => tool.name);
    for (const editor of setup ? editorsOf(setup) : []) this.known.set(editor.tool.name, editor);
    const tools = setup
      ? [readTool(pi, conversation), ...editors, ...(this.editors.includes("edit") ? [] : [hiddenEditTool(this)])]
      : [stockRead(pi, conversation.cwd), createEditToolDefinition(conversation.cwd) as unknown as ToolDefinition];
    // A tool that activates itself would stay on in a read-only setup.
    for (const tool of tools) pi.registerTool({ ...tool, defaultActive: false });
  }

  private follow(active = this.pi.getActiveTools()): void {
    const others = active.filter((name) => name === "edit" || !this.known.has(name));
    const wanted = new Set(others.includes("edit") ? [...others, ...this.offered()] : others);
    const now = this.pi.getActiveTools();
    if (now.length !== wanted.size || now.some((name) => !wanted.has(name))) this.pi.setActiveTools([...wanted]);
  }
}
