// Real Pi in a scratch folder that mirrors the recorded machine's tree.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { PiRecord } from "../../test/support/scripted/rpc.ts";
import { PACKAGE_ROOT, ScriptedPi } from "../../test/support/scripted/scripted-pi.ts";
import { homeOf, locate } from "./paths.ts";
import type { Cue } from "./stand-ins.ts";

const STAND_INS = fileURLToPath(new URL("./stand-ins.ts", import.meta.url));

/** Lets Pi compact a conversation of any length, and only when told to. */
const SETTINGS = { compaction: { enabled: false, keepRecentTokens: 1 } };

export interface ToolCall {
  readonly tool: string;
  readonly args: object;
}

/** A call and its result, with the paths as they were recorded. */
export interface Exchange extends ToolCall {
  readonly id: string;
  readonly text: string;
  readonly isError: boolean;
}

export interface Setting {
  /** The recording's folder. */
  readonly cwd: string;
  /** Pi's own tools, without this package. */
  readonly stock: boolean;
  readonly signal?: AbortSignal;
}

export class Stage {
  /** The newest entry of the current branch. */
  leaf = "";
  private pi!: ScriptedPi;
  private newest: string | undefined;
  private readonly root: string;
  private readonly setting: Setting;
  /** The recorded spellings that taking the root off a path would not give back. */
  private readonly spellings = new Map<string, string>();

  static async use<Result>(setting: Setting, work: (stage: Stage) => Promise<Result>): Promise<Result> {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), "splice-replay-")));
    const stage = new Stage(join(scratch, "root"), setting);
    try {
      await stage.start(join(scratch, "agent"));
      return await work(stage);
    } finally {
      await stage.pi?.stop();
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  private constructor(root: string, setting: Setting) {
    this.root = root;
    this.setting = setting;
  }

  get(file: string): string | undefined {
    try {
      return readFileSync(join(this.root, file), "utf8");
    } catch {
      return undefined;
    }
  }

  /** Leaves a file that is already right alone. One that cannot be put there shows as a call that fails. */
  put(file: string, content: string | undefined): void {
    if (this.get(file) === content) return;
    const path = join(this.root, file);
    try {
      mkdirSync(dirname(path), { recursive: true });
      if (content === undefined) rmSync(path);
      else writeFileSync(path, content);
    } catch {}
  }

  /** The path to send for a recorded one. A plain relative path needs no change. */
  pathFor(path: string): string {
    const { cwd } = this.setting;
    const mirrored = join(this.root, locate(path, cwd));
    if (/^[\w.][^:\\]*$/.test(path) && join(this.root, locate(".", cwd), path) === mirrored) return path;
    if (mirrored === this.root + path) return mirrored;
    const alias = `${this.root}/.${locate(path, cwd)}`;
    this.spellings.set(alias, path);
    return alias;
  }

  /** Gives the paths in a text their recorded spellings again. */
  restore(text: string): string {
    if (!text.includes(this.root)) return text;
    const longestFirst = [...this.spellings].sort(([a], [b]) => b.length - a.length);
    return longestFirst
      .reduce((all, [alias, path]) => all.replaceAll(alias, () => path), text)
      .replaceAll(this.root, "");
  }

  /** A recorded `bash` or `grep` call for its stand-in. Our tools look up the files that it names, so those move too. */
  standIn({ name, arguments: args }: PiRecord, output: string): ToolCall {
    const moved = (text: string, starts: RegExp): string => text.replace(starts, () => `${this.root}/`);
    const input =
      name === "bash"
        ? { command: moved(String(args?.command), /(?<=^|[\s"'=(<>;&|])\//g) }
        : { path: this.pathFor(String(args?.path || ".")) };
    return { tool: name, args: { ...input, output: moved(output, /^\/|(?<=[\s("'])\/(?=[^\s:]+[:(]\d)/gm) } };
  }

  /** One reply of the model's. */
  async send(calls: readonly ToolCall[]): Promise<Exchange[]> {
    this.setting.signal?.throwIfAborted();
    const results = await this.pi.calls(calls);
    await this.findLeaf();
    const restored = (_key: string, value: unknown): unknown =>
      typeof value === "string" ? this.restore(value) : value;
    return calls.map(({ tool, args }, index) => {
      const { toolCallId: id, text, isError } = results[index]!;
      return { id, tool, args: JSON.parse(JSON.stringify(args), restored), text: this.restore(text), isError };
    });
  }

  async cue(cue: Cue): Promise<void> {
    await this.pi.send({ type: "prompt", message: `/cue ${JSON.stringify(cue)}` });
    await this.findLeaf();
  }

  /** Keeps what follows the entry `after`. */
  async compact(summary: string, after: string): Promise<void> {
    // Pi does not compact twice in a row.
    await this.pi.prompt("Go on.");
    await this.cue({ compaction: { summary, after } });
    await this.pi.send({ type: "compact" });
    await this.findLeaf();
  }

  private async start(agentDir: string): Promise<void> {
    const [cwd, home] = [locate(".", this.setting.cwd), homeOf(this.setting.cwd)].map((path) => join(this.root, path));
    // Most projects are git work trees, in which a page is read as source.
    for (const folder of [join(cwd!, ".git"), agentDir]) mkdirSync(folder, { recursive: true });
    writeFileSync(join(agentDir, "settings.json"), JSON.stringify(SETTINGS));
    const extensions = this.setting.stock ? [STAND_INS] : [STAND_INS, PACKAGE_ROOT];
    this.pi = await ScriptedPi.start({ cwd: cwd!, agentDir, extensions, env: { HOME: home, USERPROFILE: home } });
    await this.pi.prompt("Hello.");
    await this.findLeaf();
  }

  private async findLeaf(): Promise<void> {
    const { entries, leafId } = await this.pi.send({ type: "get_entries", since: this.newest });
    this.newest = entries.at(-1)?.id ?? this.newest;
    this.leaf = leafId;
  }
}
