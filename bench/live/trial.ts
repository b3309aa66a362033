import { messageOf } from "../../core/messages/words.ts";
import type { PiProcess, PiRecord } from "../../test/support/scripted/rpc.ts";
import { fixtureNamed } from "./fixtures/index.ts";
import type { Call, Settings, Trial, Usage } from "./format.ts";
import { withPrivatePi } from "./private-pi.ts";
import type { Slot } from "./schedule.ts";
import { score } from "./score.ts";
import { digestsOf, readTree, type Tree } from "./tree.ts";

type Limits = Pick<Settings, "timeout" | "maxCalls">;
type Conduct = Pick<Trial, "end" | "ms" | "replies" | "calls"> & { readonly problem?: string };

export interface Attempt {
  readonly trial: Trial;
  readonly workspace: Tree;
  /** Why the trial ended in an error. Never stored, as a provider may quote the key that it refused. */
  readonly problem?: string;
}

/** What is kept of a conversation. What the model read is not, since it could have been any file. */
class Transcript {
  readonly replies: Usage[] = [];
  readonly calls: Call[] = [];
  problem: string | undefined;
  /** Some providers number their calls anew in each reply, so an id names only the latest. */
  private readonly latest = new Map<string, Call>();

  add({ type, message }: PiRecord): void {
    if (type !== "message_end") return;
    if (message.role === "assistant") this.addReply(message);
    const call = message.role === "toolResult" && this.latest.get(message.toolCallId);
    if (!call) return;
    call.outcome = message.isError ? "error" : "ok";
    if (message.isError) call.error = message.content.map((block: PiRecord) => block.text ?? "").join("\n");
  }

  private addReply({ usage, content, stopReason, errorMessage }: PiRecord): void {
    const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0, cost } = usage ?? {};
    // Routers list a price that is not known as a negative one.
    this.replies.push({ input, output, cacheRead, cacheWrite, dollars: Math.max(0, cost?.total ?? 0) });
    // Pi retries some errors, so only the last reply's counts.
    this.problem = ["error", "aborted"].includes(stopReason) ? (errorMessage ?? stopReason) : undefined;
    if (this.problem) return;
    for (const { type, id, name, arguments: args } of content) {
      if (type !== "toolCall") continue;
      const call: Call = { tool: name, outcome: "unanswered", args: JSON.stringify(args ?? {}), error: "" };
      this.calls.push(call);
      this.latest.set(id, call);
    }
  }
}

async function converse(pi: PiProcess, message: string, { timeout, maxCalls }: Limits): Promise<Conduct> {
  const transcript = new Transcript();
  const { replies, calls } = transcript;
  const started = performance.now();
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    void pi.kill();
  }, timeout * 1000);
  try {
    await pi.exchange({ type: "prompt", message }, (record) => {
      transcript.add(record);
      return record.type === "agent_settled" || calls.length > maxCalls;
    });
  } catch (error) {
    if (!late) transcript.problem = messageOf(error);
  }
  clearTimeout(timer);
  const { problem } = transcript;
  const end = calls.length > maxCalls ? "call-limit" : late ? "timeout" : problem ? "error" : "finished";
  return { end, ms: Math.round(performance.now() - started), replies, calls, problem };
}

export function runTrial(slot: Slot, limits: Limits, signal: AbortSignal): Promise<Attempt> {
  const fixture = fixtureNamed(slot.fixture);
  return withPrivatePi({ ...slot, fixture }, signal, async (pi, folder) => {
    const prompt = `${fixture.prompt}\nChange nothing else: the files will be compared byte for byte.`;
    const { problem, ...conduct } = await converse(pi, prompt, limits);
    // Nothing may still be writing while the workspace is read.
    await pi.kill();
    signal.throwIfAborted();
    const workspace = readTree(folder);
    const observed = { ...slot, ...conduct, files: digestsOf(workspace) };
    return { trial: { ...observed, ...score(fixture, observed) }, workspace, problem };
  });
}
