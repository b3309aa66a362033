import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Config } from "../../core/contract/config.ts";
import { PACKAGE_ROOT, ScriptedPi, type ToolResult } from "../../test/support/scripted/scripted-pi.ts";
import type { FileChange } from "../history.ts";
import type { Usage } from "./stopwatch.ts";

const STOPWATCH = fileURLToPath(new URL("./stopwatch.ts", import.meta.url));

export interface Call {
  readonly tool: string;
  readonly args: object;
}

export interface RigOptions {
  /** Pi's own tools, without this package. */
  readonly stock?: boolean;
  /** The user's config, as plain data. */
  readonly config?: Config;
  readonly keepRequests?: boolean;
}

export const tagIn = (text: string): string | undefined => /^\[.*#([0-9A-F]{16})\]/.exec(text)?.[1];

/** The read that goes on where this one was cut, by our closing notice or by Pi's. */
export function nextCallIn(text: string, { args }: Call): Call | undefined {
  const notice = text.slice(text.lastIndexOf("\n") + 1);
  const ours = /^\[Cut .* Next: read (\{.*\})\]$/.exec(notice)?.[1];
  if (ours) return { tool: "read", args: JSON.parse(ours) };
  const next = Number(/^\[Showing lines .* Use offset=(\d+) to continue/.exec(notice)?.[1]);
  const { offset = 1, limit } = args as { offset?: number; limit?: number };
  return next ? { tool: "read", args: { ...args, offset: next, limit: limit && offset + limit - next } } : undefined;
}

/** Real Pi in a scratch folder of its own. */
export class Rig {
  readonly pi: ScriptedPi;
  private readonly cwd: string;

  /** Gives `work` a rig, and clears it away afterwards. */
  static async use<Result>(options: RigOptions, work: (rig: Rig) => Promise<Result>): Promise<Result> {
    const home = mkdtempSync(join(tmpdir(), "splice-bench-"));
    const [cwd, agentDir] = [join(home, "project"), join(home, "agent")];
    let pi: ScriptedPi | undefined;
    try {
      for (const folder of [cwd, agentDir]) mkdirSync(folder);
      const { stock, config, keepRequests } = options;
      if (config) writeFileSync(join(agentDir, "plugins.config.ts"), `export default ${JSON.stringify(config)};`);
      const extensions = stock ? [STOPWATCH] : [STOPWATCH, PACKAGE_ROOT];
      pi = await ScriptedPi.start({ cwd, agentDir, extensions, keepRequests });
      return await work(new Rig(pi, cwd));
    } finally {
      await pi?.stop();
      rmSync(home, { recursive: true, force: true });
    }
  }

  /** The same with several at once, by name. */
  static useAll<Name extends string, Result>(
    options: Readonly<Record<Name, RigOptions>>,
    work: (rigs: Record<Name, Rig>) => Promise<Result>,
  ): Promise<Result> {
    const rigs = {} as Record<Name, Rig>;
    const start = ([name, ...rest]: Name[]): Promise<Result> =>
      name === undefined
        ? work(rigs)
        : Rig.use(options[name], (rig) => {
            rigs[name] = rig;
            return start(rest);
          });
    return start(Object.keys(options) as Name[]);
  }

  private constructor(pi: ScriptedPi, cwd: string) {
    this.pi = pi;
    this.cwd = cwd;
  }

  put(path: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.cwd, path)), { recursive: true });
    writeFileSync(join(this.cwd, path), content);
  }

  holds(path: string, content: string): boolean {
    return readFileSync(join(this.cwd, path)).equals(Buffer.from(content));
  }

  stage(changes: readonly FileChange[]): void {
    for (const { path, before } of changes) if (before) this.put(path, before);
  }

  shows(changes: readonly FileChange[]): boolean {
    return changes.every(({ path, after }) => existsSync(join(this.cwd, path)) && this.holds(path, after));
  }

  /** One message of the model's. Throws if any of its calls is refused. */
  async send(...calls: Call[]): Promise<ToolResult[]> {
    const results = await this.pi.calls(calls);
    const refused = results.find((result) => result.isError);
    if (refused) throw new Error(refused.text);
    return results;
  }

  /** Empties the folder and starts a new conversation, since each request costs Pi more as one grows. */
  async reset(): Promise<void> {
    for (const name of readdirSync(this.cwd)) rmSync(join(this.cwd, name), { recursive: true });
    await this.pi.send({ type: "new_session" });
  }

  async usage(): Promise<Usage> {
    await this.pi.send({ type: "prompt", message: "/stopwatch" });
    return JSON.parse(this.pi.notices.pop()!.message);
  }
}
