// A file in `active/` is named TIME.PID-BIRTH-MACHINE-NONCE.KIND, so a listing says whose it is and whether they live.
import { createHash, randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname, uptime } from "node:os";
import { errorCode } from "../paths.ts";

/** A process on another machine or in another container cannot be asked, so it counts as alive for this long. */
const FOREIGN_MS = 60_000;
const NAME = /^active\/(\d+)\.([1-9]\d*)-(\w*)-(\w+)-\w+\.(lock|call|reverting)$/;

export type Kind = "lock" | "call" | "reverting";

export interface Active {
  readonly name: string;
  readonly kind: Kind;
  readonly time: number;
  readonly pid: number;
  readonly birth: string;
  readonly machine: string;
}

export const shortHash = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** Only Linux has these. */
function fromProc(path: string, read: (path: string, encoding: "utf8") => string = readFileSync): string {
  try {
    return read(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}

/** Tells a process from a later one with its pid, and from its own zombie. Empty where the system does not say. */
function birthOf(pid: number): string {
  const stat = fromProc(`${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return stat && shortHash(`${fromProc("sys/kernel/random/boot_id")} ${fields[19]} ${fields[0] === "Z"}`);
}

const MACHINE = shortHash(`${hostname()} ${fromProc("self/ns/pid", readlinkSync)}`);
const SELF = `${process.pid}-${birthOf(process.pid)}-${MACHINE}`;

export function activeName(kind: Kind): string {
  return `active/${Date.now()}.${SELF}-${randomUUID().slice(0, 8)}.${kind}`;
}

export function parseActive(names: readonly string[]): Active[] {
  return names.flatMap((name) => {
    const [, time, pid, birth = "", machine = "", kind] = NAME.exec(name) ?? [];
    return kind ? { name, kind: kind as Kind, time: Number(time), pid: Number(pid), birth, machine } : [];
  });
}

/** A process that is stopped or busy is alive, however long it takes. */
export function isAlive({ time, pid, birth, machine }: Active): boolean {
  const age = Date.now() - time;
  if (machine !== MACHINE) return age < FOREIGN_MS;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  const now = birthOf(pid);
  return birth && now ? now === birth : age < uptime() * 1000;
}
