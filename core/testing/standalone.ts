import { createQueue, type Queue } from "../async/queue.ts";
import { declaredEditors, flatten } from "../config/setup.ts";
import type { Config } from "../contract/config.ts";
import { nothingWritten } from "../contract/refusal.ts";
import { normalizeArguments } from "../edit/arguments.ts";
import { type EditResult, edit } from "../edit/edit.ts";
import { deliver } from "../edit/refusal.ts";
import { nextToUndo, undo } from "../edit/undo.ts";
import type { Lock } from "../files/locks.ts";
import { type Direction, WriteLog } from "../files/log/write-log.ts";
import type { Host } from "../plugins/host.ts";
import { Registry } from "../plugins/registry.ts";
import { read } from "../read/read.ts";
import type { ReadResult } from "../read/result.ts";
import { memoryStore } from "./memory-store.ts";

const neverAborted = (): AbortSignal => new AbortController().signal;

/** The real pipelines with no Pi around them, for testers and benchmarks. */
export class Standalone {
  /** Each plugin's journal. Put other arrays here to stand on another branch. */
  branch = new Map<string, unknown[]>();
  /** The results of earlier reads that the model still has. It has none, unless they are put here. */
  sent: ReadResult[] = [];
  readonly registry: Registry;
  /** Inside `inOneMessage`, how many records each journal had at its start. */
  private delivered: Map<string, number> | undefined;

  /** Later configs go over earlier ones. */
  constructor(
    cwd: string,
    configs: readonly Config[],
    lock: Lock = createLock(),
    log = new WriteLog(memoryStore(), { cwd, id: "", tell() {} }),
  ) {
    const journal: Host["journal"] = (plugin) => {
      const records = this.branch.get(plugin) ?? [];
      this.branch.set(plugin, records);
      return {
        records,
        add: (record) => void records.push(JSON.parse(JSON.stringify(record))),
        standing: (index) => (this.delivered && index >= (this.delivered.get(plugin) ?? 0) ? "pending" : "delivered"),
      };
    };
    const setup = flatten(configs.map((config) => ({ origin: "given", config })));
    const tools = ["read", "write", "bash", ...declaredEditors(setup).map((editor) => editor.tool.name)];
    this.registry = new Registry(setup, {
      offers: (tool) => tools.includes(tool),
      mayShow: () => true,
      cwd,
      journal,
      lock,
      log,
    });
  }

  read(args: unknown, signal = neverAborted()): Promise<ReadResult> {
    return read(args, this.registry, { signal, sent: this.sent });
  }

  async edit(tool: string, raw: unknown, signal = neverAborted()): Promise<EditResult> {
    const editor = this.registry.setup.editors.find((plugin) => plugin.tool.name === tool);
    if (!editor) throw new Error(`No editor in force has the tool ${tool}.`);
    let args: unknown;
    try {
      args = normalizeArguments(editor, raw);
    } catch (error) {
      throw nothingWritten(error, editor.name);
    }
    return edit(editor, args, this.registry, { signal }).catch(async (error) => {
      throw await deliver(error, editor.name, this.registry);
    });
  }

  /** The calls that `task` makes are those of one message. Otherwise each call is a message of its own. */
  async inOneMessage<Result>(task: () => Promise<Result>): Promise<Result> {
    this.delivered = new Map([...this.branch].map(([plugin, records]) => [plugin, records.length]));
    return task().finally(() => {
      this.delivered = undefined;
    });
  }

  async undo(direction: Direction = "undo"): Promise<EditResult> {
    return undo(await nextToUndo(direction, this.registry), this.registry, neverAborted());
  }
}

function createLock(): Lock {
  const queues = new Map<string, Queue>();
  return (path, task) => (queues.get(path) ?? queues.set(path, createQueue()).get(path)!)(task);
}
