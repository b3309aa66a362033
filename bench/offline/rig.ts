import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { PACKAGE_ROOT, ScriptedPi, type ToolResult } from "../../test/support/scripted/scripted-pi.ts";
import type { Usage } from "./stopwatch.ts";

const STOPWATCH = fileURLToPath(new URL("./stopwatch.ts", import.meta.url));

interface Call {
  readonly tool: string;
  readonly args: object;
}

interface RigOptions {
  /** Pi's own tools, without this package. */
  readonly stock?: boolean;
  readonly keepRequests?: boolean;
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
      const { stock, keepRequests } = options;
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
