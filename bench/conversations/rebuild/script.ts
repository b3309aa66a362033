// Turns a recording's reads, edits and writes into calls that both sets of tools take, with the files that they need.
import { generateDiffString } from "@earendil-works/pi-coding-agent";
import { filesOf } from "../../../core/edit/details.ts";
import { mergeRanges, type Range } from "../../../core/text/ranges.ts";
import type { PiRecord } from "../../../test/support/scripted/rpc.ts";
import { locate } from "../paths.ts";
import { blocksOf, isReply, type Recording, textOf } from "../recording.ts";
import { type Quote, quotesFor, quotesIn } from "./quotes.ts";
import { asLf, RebuiltFile } from "./rebuilt-file.ts";
import { numberedRows, shownByDiff, shownByPi } from "./shown.ts";

/** Only keys that Pi's tools take: any other could name a file outside the scratch folder. */
export type Call =
  | { readonly tool: "read"; readonly args: { path: string; offset?: number; limit?: number } }
  | { readonly tool: "edit"; readonly args: { path: string; edits: readonly Quote[] } }
  | { readonly tool: "write"; readonly args: { path: string; content: string } };

export type Action = Call & {
  /** One name for the file, however the call spells it. */
  readonly file: string;
  /** There is none if the file was missing. */
  readonly before: string | undefined;
  readonly failed: boolean;
};

/** A recorded call that was answered. */
export interface Step {
  readonly call: PiRecord;
  readonly result: PiRecord;
  /** None if it is another tool's, or cannot be replayed. One of our calls may take several of Pi's. */
  actions: readonly Action[];
}

/** Each reply's steps, by the id of its entry. */
export type Script = ReadonlyMap<string, readonly Step[]>;

/** An action can be had only once the whole recording is read. */
type Pending = () => Action;

const positive = (value: unknown): number | undefined => (Number(value) >= 1 ? Math.floor(Number(value)) : undefined);

class Rebuilder {
  readonly files = new Map<string, RebuiltFile>();
  private readonly cwd: string;

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  actionsFor({ name, arguments: args }: PiRecord, result: PiRecord): Pending[] {
    const { details, isError } = result;
    const quotes = name === "edit" ? quotesIn(args) : undefined;
    const files = !isError && details?.version && Array.isArray(details.files) ? filesOf(details) : [];
    // Pi has no tool that removes a file.
    if (files.some(({ event }) => event === "removed")) return [];
    if (files.length > 0 && !quotes) return files.flatMap(({ path, diff }) => this.edit(path, diff));
    if (typeof args?.path !== "string") return [];
    if (name === "read") return this.read(args, result);
    if (name === "write" && !isError && typeof args.content === "string") return this.write(args.path, args.content);
    if (!quotes) return [];
    if (!isError) return this.edit(args.path, details?.diff, quotes);
    const isKnown = this.fileAt(args.path).snapshot()() !== undefined;
    return isKnown ? [this.pending({ tool: "edit", args: { path: args.path, edits: quotes } }, true)] : [];
  }

  private read(args: PiRecord, result: PiRecord): Pending[] {
    const call: Call = {
      tool: "read",
      args: { path: args.path, offset: positive(args.offset), limit: positive(args.limit) },
    };
    const [first, ...more] = blocksOf(result);
    const text: string = first?.text ?? "";
    if (result.isError)
      return text.startsWith("ENOENT") ? [() => ({ ...this.pending(call, true)(), before: undefined })] : [];
    if (result.details?.version) return result.details.kind === "text" ? this.ourRead(call.args, args, result) : [];
    // An image, a line too long to show, or another extension's `read`.
    const { truncation, ...foreign } = result.details ?? {};
    const isImage = more.some(({ type }) => type === "image") || text.startsWith("Read image file");
    if (isImage || truncation?.firstLineExceedsLimit || Object.keys(foreign).length > 0) return [];
    return this.fileAt(args.path).observe(shownByPi(text, call.args.offset ?? 1)) ? [this.pending(call)] : [];
  }

  /** Pi's `read` has only `offset` and `limit`, so any other selection takes a call for each stretch. */
  private ourRead({ offset, limit }: { offset?: number; limit?: number }, args: PiRecord, result: PiRecord): Pending[] {
    const text = textOf(result);
    const path = /^\[(.+?)#[0-9A-F]+\]/.exec(text)?.[1];
    const count = positive(result.details.lines?.total);
    if (!path || !count) return [];
    const [file, lines] = [this.fileAt(path), numberedRows(text)];
    if (!file.observe({ lines, total: count + 1 })) return [];
    const isPlain = path === args.path && !args.selector && !args.ranges;
    const stretches: Range[] = isPlain
      ? [[offset ?? 1, Math.min(count, (offset ?? 1) + (limit ?? Infinity) - 1)]]
      : mergeRanges([...lines.keys()].map((line) => [line, line]));
    // Pi would show the lines that ours left out, and they cannot be billed unknown.
    if (!stretches.every(([first, last]) => file.knows(first, last))) return [];
    const windows = isPlain
      ? [{ offset, limit }]
      : stretches.map(([first, last]) => ({ offset: first, limit: last - first + 1 }));
    return windows.map((window) => this.pending({ tool: "read", args: { path, ...window } }));
  }

  /** With no quotes, it was an edit by places, and gets those that Pi would need. */
  private edit(path: string, diff: unknown, quotes?: readonly Quote[]): Pending[] {
    const file = this.fileAt(path);
    const { splices, lines } = shownByDiff(typeof diff === "string" ? diff : diffOf(file, quotes ?? []));
    if (splices.length === 0) return [];
    if (!quotes && lines.size === 0) return this.write(path, `${splices[0]!.newLines.join("\n")}\n`);
    if (!file.observe({ lines })) return [];
    for (const { oldText } of quotes ?? []) file.fit(oldText, splices);
    const draft = this.pending({ tool: "edit", args: { path, edits: [] } });
    file.apply(splices);
    return [
      () => {
        const action = draft();
        return { ...action, tool: "edit", args: { path, edits: quotes ?? quotesFor(asLf(action.before!), splices) } };
      },
    ];
  }

  private write(path: string, content: string): Pending[] {
    const action = this.pending({ tool: "write", args: { path, content } });
    this.fileAt(path).overwrite(content);
    return [action];
  }

  private pending(call: Call, failed = false): Pending {
    const before = this.fileAt(call.args.path).snapshot();
    return () => ({ ...call, file: locate(call.args.path, this.cwd), before: before(), failed });
  }

  private fileAt(path: string): RebuiltFile {
    const name = locate(path, this.cwd);
    return this.files.get(name) ?? this.files.set(name, new RebuiltFile()).get(name)!;
  }
}

/** For a result that has lost its details. */
function diffOf(file: RebuiltFile, quotes: readonly Quote[]): string {
  const before = asLf(file.snapshot()() ?? "");
  const after = quotes.reduce((text, { oldText, newText }) => text.replace(asLf(oldText), () => asLf(newText)), before);
  return generateDiffString(before, after).diff;
}

export function scriptOf({ cwd, entries }: Recording): Script {
  const rebuilder = new Rebuilder(cwd);
  const script = new Map<string, Step[]>();
  const pending = new Map<Step, Pending[]>();
  let reply: PiRecord | undefined;
  for (const entry of entries) {
    if (isReply(entry)) reply = entry;
    if (!reply || entry.message?.role !== "toolResult") continue;
    const call = blocksOf(reply.message).find(({ type, id }) => type === "toolCall" && id === entry.message.toolCallId);
    if (!call) continue;
    const step: Step = { call, result: entry, actions: [] };
    script.set(reply.id, [...(script.get(reply.id) ?? []), step]);
    pending.set(step, rebuilder.actionsFor(call, entry.message));
  }
  for (const file of rebuilder.files.values()) file.fillGaps();
  // An edit mostly fails because of an outside change that only the next call shows.
  const next = new Map<string, string | undefined>();
  for (const [step, actions] of [...pending].reverse()) {
    step.actions = actions.map((pendingAction) => {
      const action = pendingAction();
      const before = (action.failed && action.tool === "edit" && next.get(action.file)) || action.before;
      next.set(action.file, before);
      return { ...action, before };
    });
  }
  return script;
}
