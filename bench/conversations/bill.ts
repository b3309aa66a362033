// What a conversation costs, request by request.
import { convertToLlm } from "@earendil-works/pi-coding-agent";
import type { PiRecord } from "../../test/support/scripted/rpc.ts";
import { sum } from "../offline/statistics.ts";
import { tokensOf } from "../offline/tokens.ts";
import { priceOf } from "../price.ts";
import { blocksOf, isReply, requestsIn } from "./recording.ts";

/** Pi's own estimate. */
const IMAGE_TOKENS = 1_200;

/** `write` counts as an edit, since one side may send as an edit what the other writes. */
const EDITORS = ["edit", "write", "quick_edit", "target_edit", "apply_patch"];
export const FILE_TOOLS = ["read", ...EDITORS];

export interface Bill {
  cost: number;
  /** The part of the cost that is the calls and results of reads and edits. */
  toolCost: number;
  requests: number;
  /** These count each token once. */
  reads: number;
  editCalls: number;
  editResults: number;
}

/** A system message's sections, and its tools' declarations by name. */
export interface Prompt {
  readonly sections: Readonly<Record<string, string | null>>;
  readonly tools: Readonly<Record<string, object>>;
}

interface Size {
  readonly tokens: number;
  readonly reads: number;
  readonly edits: number;
}

/** The contexts that were sent, as a tree of their messages. A provider's cache holds only such prefixes. */
type Cache = Map<string, Cache>;

/** All that the system messages declare. There is none in a conversation from before Pi stored them. */
export function promptIn(messages: readonly PiRecord[]): Prompt | undefined {
  const system = messages.filter((message) => message?.role === "system");
  if (system.length === 0) return undefined;
  const tools = system.flatMap(({ toolsAdded = [] }) => toolsAdded);
  return {
    sections: Object.assign(
      {},
      ...system.map(({ content, sections }) => ({ ...(content && { content }), ...sections })),
    ),
    tools: Object.fromEntries(
      tools.map(({ name, description, parameters }) => [name, { name, description, parameters }]),
    ),
  };
}

function tokensIn(block: PiRecord): number {
  if (block.type === "image") return IMAGE_TOKENS;
  if (block.type === "toolCall") return tokensOf(block.name ?? "") + tokensOf(block.arguments ?? {});
  return tokensOf(block.text ?? block.thinking ?? "");
}

function measure(message: PiRecord): Size {
  const [converted] = message.role === "system" ? [] : (convertToLlm([message as never]) as unknown as PiRecord[]);
  const parts = (converted ? blocksOf(converted) : []).map((block) => ({
    tool: block.name ?? message.toolName,
    tokens: tokensIn(block),
  }));
  const of = (tools?: readonly string[]): number =>
    sum(parts.map(({ tool, tokens }) => (!tools || tools.includes(tool) ? tokens : 0)));
  return { tokens: of(), reads: of(["read"]), edits: of(EDITORS) };
}

/** Pi keeps a reply that was cut off, but does not send it again. */
const isResent = ({ stopReason }: PiRecord): boolean => stopReason !== "aborted" && stopReason !== "error";

export function billOf(entries: readonly PiRecord[], prompt: Prompt): Bill {
  const bill: Bill = { cost: 0, toolCost: 0, requests: 0, reads: 0, editCalls: 0, editResults: 0 };
  const sizes = new WeakMap<PiRecord, Size>();
  const sizeOf = (message: PiRecord): Size => sizes.get(message) ?? sizes.set(message, measure(message)).get(message)!;
  const charge = ({ tokens, reads, edits }: Size, as: "entered" | "resent" | "written"): void => {
    bill.cost += priceOf({ [as]: tokens });
    bill.toolCost += priceOf({ [as]: reads + edits });
  };
  const parts = [...Object.values(prompt.sections), ...Object.values(prompt.tools)];
  const promptSize = { tokens: sum(parts.map((part) => tokensOf(part ?? ""))), reads: 0, edits: 0 };
  const requestFor = requestsIn(entries);
  const cache: Cache = new Map();

  for (const entry of entries) {
    const { message, summary } = entry;
    if (typeof summary === "string") bill.cost += priceOf({ written: tokensOf(summary) });
    if (message?.role === "toolResult") {
      bill.reads += sizeOf(message).reads;
      bill.editResults += sizeOf(message).edits;
    }
    // A request that the provider failed is not charged for.
    if (!isReply(entry) || message.stopReason === "error") continue;
    charge(promptSize, bill.requests++ === 0 ? "entered" : "resent");
    let prefix = cache;
    for (const { sourceEntry, messages } of requestFor(entry)) {
      for (const size of messages.filter(isResent).map(sizeOf)) {
        const key = `${sourceEntry.id} ${size.tokens}`;
        charge(size, prefix.has(key) ? "resent" : "entered");
        prefix = prefix.get(key) ?? prefix.set(key, new Map()).get(key)!;
      }
    }
    charge(sizeOf(message), "written");
    bill.editCalls += sizeOf(message).edits;
  }
  return bill;
}
