import type {
  AgentToolResult,
  ExtensionAPI,
  ExtensionToolContext,
  ToolDefinition,
} from "@earendil-works/pi-coding-agent";

export type ToolResult = AgentToolResult<unknown>;

export const resultOf = (text: string, details?: unknown): ToolResult => ({
  content: [{ type: "text", text }],
  details,
});

export const textIn = (content: ToolResult["content"], separator = "\n"): string =>
  content.map((block) => (block.type === "text" ? block.text : "")).join(separator);

/** The words with which a hook blocked a call. */
export const reasonOf = ({ content }: ToolResult): string => textIn(content, " ");

/** What a proxy call does once Pi's hooks have let it through. `input` is as they left it. */
type Action = (input: unknown, ctx: ExtensionToolContext) => Promise<ToolResult>;

/**
 * Hooks written for Pi's tools watch `read` and `edit`, one file a call. So each further file, and each file of another
 * editor, is put to them in a nested call of that name, which stands in for its share of the real one.
 */
export class ProxyCalls {
  private readonly byInput = new WeakMap<object, Action>();
  private readonly byId = new Map<string, Action>();

  constructor(pi: ExtensionAPI) {
    pi.on("tool_execution_start", ({ toolCallId, args }) => {
      const action = this.byInput.get(args);
      if (action) this.byId.set(toolCallId, action);
    });
    pi.on("tool_execution_end", ({ toolCallId }) => void this.byId.delete(toolCallId));
  }

  has(input: unknown): boolean {
    return this.byInput.has(input as object);
  }

  /** A tool that also takes proxy calls. */
  servedBy(tool: ToolDefinition): ToolDefinition {
    return {
      ...tool,
      prepareArguments: (raw) => (this.has(raw) ? raw : tool.prepareArguments?.(raw)),
      execute: (id, input, signal, onUpdate, ctx) =>
        this.byId.get(id)?.(input, ctx) ?? tool.execute(id, input, signal, onUpdate, ctx),
    };
  }

  /** Gives the result as hooks left it. */
  async call(tool: string, input: object, ctx: ExtensionToolContext, action: Action): Promise<ToolResult> {
    this.byInput.set(input, action);
    const { result, isError } = await ctx.executeTool(tool, input);
    return { ...result, isError };
  }
}
