import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PiProcess, type PiRecord } from "./rpc.ts";

export const PACKAGE_ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SCRIPTED_MODEL = fileURLToPath(new URL("./scripted-model.ts", import.meta.url));

export interface ScriptedOptions {
  readonly cwd: string;
  /** This package by default. An empty list gives Pi's own tools. */
  readonly extensions?: readonly string[];
  /** `--no-session` by default. */
  readonly args?: readonly string[];
  readonly agentDir?: string;
  readonly binary?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Makes `request()` work, at the cost of a file write for each request. */
  readonly keepRequests?: boolean;
}

/** A tool result message, with its text joined. */
export type ToolResult = PiRecord & { readonly text: string; readonly isError: boolean };

/** Real Pi with a model that makes the calls it is told to. */
export class ScriptedPi extends PiProcess {
  private readonly scratch: string;

  static async start(options: ScriptedOptions): Promise<ScriptedPi> {
    const pi = new ScriptedPi(options, mkdtempSync(join(tmpdir(), "scripted-pi-")));
    await pi.send({ type: "get_state" });
    return pi;
  }

  private constructor(
    { cwd, extensions = [PACKAGE_ROOT], args = ["--no-session"], agentDir, binary, env, keepRequests }: ScriptedOptions,
    scratch: string,
  ) {
    super(["--model", "scripted/main", ...[SCRIPTED_MODEL, ...extensions].flatMap((path) => ["-e", path]), ...args], {
      cwd,
      binary,
      env: {
        ...process.env,
        PI_OFFLINE: "1",
        PI_CODING_AGENT_DIR: agentDir ?? join(scratch, "agent"),
        SCRIPTED_REQUEST_FILE: keepRequests ? join(scratch, "request.json") : undefined,
        ...env,
      },
    });
    this.scratch = scratch;
  }

  /** Makes the calls in one message, so that Pi runs them in parallel. */
  async calls(calls: readonly { tool: string; args: unknown }[]): Promise<ToolResult[]> {
    const records = await this.prompt(JSON.stringify(calls.map(({ tool, args }) => ({ tool, args }))));
    return records
      .filter((record) => record.type === "message_end" && record.message.role === "toolResult")
      .map(({ message }) => ({
        ...message,
        text: message.content.map((block: { text?: string }) => block.text ?? "").join("\n"),
      }));
  }

  async call(tool: string, args: unknown): Promise<ToolResult> {
    return (await this.calls([{ tool, args }]))[0]!;
  }

  /** What the model was last sent. */
  request(): PiRecord {
    return JSON.parse(readFileSync(join(this.scratch, "request.json"), "utf8"));
  }

  override async stop(): Promise<void> {
    await super.stop();
    rmSync(this.scratch, { recursive: true, force: true });
  }
}
