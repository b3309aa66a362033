import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** One line of Pi's RPC output. */
// biome-ignore lint/suspicious/noExplicitAny: Pi's records are open-ended JSON
export type PiRecord = { readonly type: string } & Record<string, any>;

/** TEST_PI names the `cli.js` of another Pi to try. */
export function piCli(): string {
  const installed = new URL("bundle/cli.js", import.meta.resolve("@earendil-works/pi-coding-agent"));
  return process.env.TEST_PI ?? fileURLToPath(installed);
}

/** In a clone, the Pi that the lock file pins. In an installed copy, the user's own. */
export function piCommand(): [program: string, ...args: string[]] {
  const lockFile = new URL("../../../package-lock.json", import.meta.url);
  const isClone = existsSync(lockFile) && !lockFile.pathname.includes("/node_modules/");
  return isClone ? [process.execPath, piCli()] : ["pi"];
}

interface PiOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Another Pi than that of `piCommand`. */
  readonly binary?: string;
  /** Gives Pi a process group of its own, so that `kill` reaches it through a wrapper script. */
  readonly detached?: boolean;
}

/** The real Pi CLI, in RPC mode. */
export class PiProcess {
  stderr = "";
  /** What extensions have shown the user, and their errors. */
  readonly notices: PiRecord[] = [];
  readonly child: ChildProcessWithoutNullStreams;
  private readonly records = new EventEmitter().setMaxListeners(0);
  private readonly closed: Promise<unknown>;
  private readonly detached: boolean;
  private ended = false;
  private sent = 0;

  constructor(args: readonly string[], options: PiOptions) {
    const [program, ...before] = options.binary ? [options.binary] : piCommand();
    this.detached = options.detached ?? false;
    this.child = spawn(program, [...before, "--mode", "rpc", ...args], options);
    this.child.on("error", (error: NodeJS.ErrnoException) => {
      this.stderr += program === "pi" && error.code === "ENOENT" ? "There is no pi on PATH." : error.message;
    });
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.stderr += text;
    });
    // A Pi that has died shows as the end of its records.
    this.child.stdin.on("error", () => {});
    // Not readline, which also splits at U+2028.
    let partial = "";
    this.child.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = text.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop()!;
      for (const line of lines) {
        // A wrapper script may print too.
        if (line.startsWith("{")) this.receive(JSON.parse(line));
        else this.stderr += `${line}\n`;
      }
    });
    this.closed = new Promise((resolve) => this.child.once("close", resolve)).then(() => {
      this.ended = true;
      this.records.emit("end");
    });
  }

  /** Sends a command, and returns every record up to the one that `isLast` picks: by default, its response. */
  async exchange(command: object, isLast?: (record: PiRecord) => boolean): Promise<PiRecord[]> {
    const id = String(++this.sent);
    const received: PiRecord[] = [];
    const records = this.ended ? [] : on(this.records, "record", { close: ["end"] });
    this.child.stdin.write(`${JSON.stringify({ id, ...command })}\n`);
    for await (const [record] of records) {
      received.push(record);
      const answered = record.type === "response" && record.id === id;
      if (answered && !record.success) throw new Error(`Pi refused ${record.command}: ${record.error}`);
      if (isLast ? isLast(record) : answered) return received;
    }
    throw new Error(`Pi ended early. ${this.stderr}`);
  }

  /** Sends a command, and returns its response's data. */
  async send(command: object): Promise<PiRecord> {
    return (await this.exchange(command)).at(-1)!.data;
  }

  /** Sends a prompt, and returns the records of the whole run. */
  prompt(message: string): Promise<PiRecord[]> {
    return this.exchange({ type: "prompt", message }, (record) => record.type === "agent_settled");
  }

  async stop(): Promise<void> {
    this.child.stdin.end();
    await this.closed;
  }

  /** Ends Pi at once, whatever it is doing. */
  async kill(): Promise<void> {
    const { pid } = this.child;
    try {
      if (pid && !this.ended) process.kill(this.detached ? -pid : pid, "SIGKILL");
    } catch {
      // It has just ended.
    }
    await this.closed;
  }

  private receive(record: PiRecord): void {
    if (record.type === "extension_ui_request" || record.type === "extension_error") this.notices.push(record);
    this.records.emit("record", record);
  }
}
