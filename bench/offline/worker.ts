import { formatRanges, mergeRanges, type Range } from "../../core/text/ranges.ts";
import type { FileChange } from "../history.ts";
import { placeCall, type Sight } from "./place-call.ts";
import { type Call, nextCallIn, type Rig, tagIn } from "./rig.ts";
import { smallestCall } from "./stock-call.ts";
import { tokensOf } from "./tokens.ts";

/** An output token costs about as much as this many input tokens. */
export const OUTPUT_WEIGHT = 5;

/** A plain read of these is a projection, which cannot be edited. */
const PROJECTED = /\.(x?html?|ipynb)$/i;

/** What one task took, in tokens unless named otherwise. */
export interface Spend {
  prompt: number;
  /** The results of reads and searches. */
  read: number;
  /** Every call, and the edits among them. */
  call: number;
  editCall: number;
  /** The results of edits. */
  result: number;
  /** The input of all requests, each of which holds the conversation so far. */
  resent: number;
}

export const costOf = ({ prompt, read, call, result }: Spend): number => prompt + read + result + OUTPUT_WEIGHT * call;

export const uncachedCostOf = ({ resent, call }: Spend): number => resent + OUTPUT_WEIGHT * call;

/** Stands in for a model that never errs, on one task. It knows each tool set's cheapest calls, and keeps the bill. */
export class Worker {
  readonly stock: boolean;
  readonly spend: Spend;
  /** The first tag that it was given. */
  tag: string | undefined;
  private readonly rig: Rig;
  private seen: Range[] = [];

  constructor(rig: Rig, stock: boolean, prompt: number) {
    this.rig = rig;
    this.stock = stock;
    this.spend = { prompt, read: 0, call: 0, editCall: 0, result: 0, resent: prompt };
  }

  /** One message, and the request that carries its results back. */
  async send(...calls: Call[]): Promise<string[]> {
    const { spend } = this;
    const texts = (await this.rig.send(...calls)).map((result) => result.text);
    for (const [index, { tool, args }] of calls.entries()) {
      const tokens = tokensOf(tool) + tokensOf(args);
      spend.call += tokens;
      const writes = tool === "edit" || tool === "write";
      if (writes) spend.editCall += tokens;
      spend[writes ? "result" : "read"] += tokensOf(texts[index]);
      this.tag ??= tagIn(texts[index]!);
    }
    spend.resent += spend.prompt + spend.read + spend.call + spend.result;
    return texts;
  }

  /** Only the rows of a single file count as seen. */
  async grep(flags: string, patterns: readonly string[], ...paths: string[]): Promise<void> {
    const quoted = [[...new Set(patterns)].join("|"), ...paths].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    const [rows] = await this.send({ tool: "bash", args: { command: `grep ${flags} ${quoted.join(" ")}` } });
    this.see([...rows!.matchAll(/^(\d+)[:-]/gm)].map(([, line]) => [Number(line), Number(line)]));
  }

  /** The whole file, or some of its lines. Pi's own `read` takes one window a call, so those go in one message. */
  async read(path: string, windows?: readonly Range[]): Promise<void> {
    const selections = this.stock
      ? windows?.map(([first, last]) => ({ offset: first, limit: last - first + 1 }))
      : windows && [{ ranges: formatRanges(windows) }];
    const part = !this.stock && PROJECTED.test(path) ? { selector: "source" } : {};
    let calls: Call[] = (selections ?? [{}]).map((selection) => ({
      tool: "read",
      args: { path, ...part, ...selection },
    }));
    while (calls.length > 0) {
      const texts = await this.send(...calls);
      calls = calls.flatMap((call, index) => nextCallIn(texts[index]!, call) ?? []);
    }
    this.see(windows ?? [[1, Infinity]]);
  }

  async edit(change: FileChange, sight: Sight = { seen: this.seen }): Promise<void> {
    await this.send(this.stock ? smallestCall(change) : placeCall(change, sight));
  }

  /** Whether a call makes these changes, tried off the bill and in a conversation of its own. */
  async wouldMake(changes: readonly FileChange[], call: Call): Promise<boolean> {
    await this.rig.pi.call(call.tool, call.args);
    const made = this.rig.shows(changes);
    await this.rig.reset();
    this.rig.stage(changes);
    return made;
  }

  private see(lines: readonly Range[]): void {
    this.seen = mergeRanges([...this.seen, ...lines]);
  }
}
