// Reads Pi's conversation files.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { buildSessionProjection, migrateSessionEntries, parseSessionEntries } from "@earendil-works/pi-coding-agent";
import type { PiRecord } from "../../test/support/scripted/rpc.ts";

export interface Recording {
  readonly cwd: string;
  /** In the order written, every branch included. Each one's parent comes before it. */
  readonly entries: readonly PiRecord[];
  /** How many lines were left out. */
  readonly damaged: number;
}

/** An entry as one request holds it. */
export interface Sent {
  readonly sourceEntry: PiRecord;
  readonly messages: readonly PiRecord[];
}

/** The file itself, or the `.jsonl` files below a folder. */
export function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  return names.sort().flatMap((name) => (statSync(join(path, name)).isFile() ? join(path, name) : []));
}

export const blocksOf = ({ content }: PiRecord): PiRecord[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

export const textOf = (message: PiRecord): string =>
  blocksOf(message)
    .flatMap((block) => block.text ?? [])
    .join("\n");

export const isReply = (entry: PiRecord): boolean => entry.type === "message" && entry.message.role === "assistant";

function isWhole({ type, message }: PiRecord): boolean {
  if (type !== "message") return typeof type === "string";
  const content = message?.content ?? "";
  return Boolean(message?.role) && (typeof content === "string" || (Array.isArray(content) && content.every(Boolean)));
}

/** The scripted model is told its calls in a prompt, and says "done" after each. A real model costs neither. */
function isScaffolding({ type, message }: PiRecord, isLastReply: boolean): boolean {
  if (type !== "message") return false;
  if (message.role === "user") return textOf(message).startsWith('[{"tool"');
  return message.provider === "scripted" && textOf(message) === "done" && !isLastReply;
}

/** There is none if the file has no session header. A damaged line is left out, and the chain is joined across it. */
export function loadRecording(path: string): Recording | undefined {
  const text = new TextDecoder().decode(readFileSync(path));
  const parsed = parseSessionEntries(text) as PiRecord[];
  const all = parsed.filter((entry) => entry && isWhole(entry));
  if (all[0]?.type !== "session") return undefined;
  migrateSessionEntries(all as never);
  const lastReply = all.findLast(isReply);
  const entries = new Map<string, PiRecord>();
  let previous: string | null = null;
  for (const entry of all) {
    const { id, type } = entry;
    if (type === "session" || typeof id !== "string" || entries.has(id)) continue;
    const parentId: string | null = entry.parentId === null || entries.has(entry.parentId) ? entry.parentId : previous;
    entries.set(id, { ...(isScaffolding(entry, entry === lastReply) ? { type: "custom" } : entry), id, parentId });
    previous = id;
  }
  const damaged = text.split("\n").filter((line) => line.trim()).length - 1 - entries.size;
  return { cwd: String(all[0].cwd ?? "/"), entries: [...entries.values()], damaged };
}

/** Gives what Pi sends for a reply: its branch, after compactions and other extensions' edits. */
export function requestsIn(entries: readonly PiRecord[]): (reply: PiRecord) => Sent[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  return ({ parentId }) => buildSessionProjection(entries as never, parentId, byId as never).entries as never;
}
