import type { ExtensionAPI, ToolDefinition } from "@earendil-works/pi-coding-agent";

export const STATUS_COMMAND = "Say what pi-splice has on, and from which config";

/** Who has each tool's name. Pi gives a name to the first extension in load order that registers it. */
export class Owners {
  private readonly pi: ExtensionAPI;
  private path: string | undefined;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  /** The path of the other extension that owns this tool. */
  of(tool: string): string | undefined {
    const source = this.pi.getAllTools().find(({ name }) => name === tool)?.sourceInfo;
    if (!source || source.source === "builtin") return undefined;
    return source.path === this.self() ? undefined : source.path;
  }

  /** An extension is not told its own path, but its commands bear it. */
  self(): string | undefined {
    this.path ??= this.pi.getCommands().find(({ description }) => description === STATUS_COMMAND)?.sourceInfo.path;
    return this.path;
  }

  /** Registers a tool, unless it is another's. */
  register(tool: ToolDefinition): void {
    if (this.of(tool.name)) return;
    // A tool that activates itself would stay on in a read-only setup.
    this.pi.registerTool({ ...tool, defaultActive: false });
  }
}
