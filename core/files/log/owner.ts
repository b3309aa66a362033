// A file in `active/` is named TIME.PID-BIRTH-MACHINE-NONCE.KIND, so a listing says whose it is and whether they live.
import { execFileSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname, tmpdir, uptime } from "node:os";
import { errorCode } from "../../messages/words.ts";

/** A process on another machine or in another container cannot be asked, so it counts as alive for this long. */
const FOREIGN_MS = 60_000;
/** With no /proc, it takes a program to ask about a process. So none is asked about sooner or more often than this. */
const ASK_MS = 1000;
/** Such programs give times in whole seconds. */
const SLACK_MS = 2000;
const NAME = /^active\/(\d+)\.([1-9]\d*-\w*-\w+)-\w+\.(lock|call|reverting|draft)$/;

/** A `draft` is a finished call's shrunk entry, while it is being written. */
export type Kind = "lock" | "call" | "reverting" | "draft";

export interface Owner {
  /** When it made the file. */
  readonly time: number;
  readonly pid: number;
  readonly birth: string;
  readonly machine: string;
}

export interface Active extends Owner {
  readonly name: string;
  readonly kind: Kind;
}

export const isCall = ({ kind }: Active): boolean => kind === "call" || kind === "reverting";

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
/** With no /proc, the birth is `t` and the time at which the process began. */
export const SELF = `${process.pid}-${birthOf(process.pid) || `t${Math.round(performance.timeOrigin)}`}-${MACHINE}`;

export function activeName(kind: Kind): string {
  return `active/${Date.now()}.${SELF}-${randomUUID().slice(0, 8)}.${kind}`;
}

/** `process` is some process's `SELF`. */
function ownerOf(process: string, time: number): Owner {
  const [pid, birth = "", machine = ""] = process.split("-");
  return { time, pid: Number(pid), birth, machine };
}

export function parseActive(names: readonly string[]): Active[] {
  return names.flatMap((name) => {
    const [, time, process = "", kind] = NAME.exec(name) ?? [];
    return kind ? { ...ownerOf(process, Number(time)), name, kind: kind as Kind } : [];
  });
}

/** Whether a process that was running at `time` has surely ended. One on another machine may run for days. */
export function hasEnded(process: string, time: number): boolean {
  const owner = ownerOf(process, time);
  return owner.machine === MACHINE && !isAlive(owner);
}

/** A process that is stopped or busy is alive, however long it takes. */
export function isAlive({ time, pid, birth, machine }: Owner): boolean {
  const age = Date.now() - time;
  if (machine !== MACHINE) return age < FOREIGN_MS;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) !== "EPERM") return false;
  }
  const now = birthOf(pid);
  if (birth && now) return now === birth;
  const start = age < ASK_MS ? 0 : startOf(pid);
  // A process that began later than the owner did has only been given its pid.
  const began = birth.startsWith("t") ? Number(birth.slice(1)) : time;
  return Number.isNaN(start) ? age < uptime() * 1000 : start < began + SLACK_MS;
}

const answers = new Map<number, { asked: number; start: number }>();

/** When the process that has this pid began. Infinity for a zombie, and NaN if the system does not say. */
function startOf(pid: number): number {
  const known = answers.get(pid);
  if (known && performance.now() - known.asked < ASK_MS) return known.start;
  const [program, ...args] =
    process.platform === "win32"
      ? [
          "powershell",
          "-NoProfile",
          "-Command",
          `'R ' + (Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('r')`,
        ]
      : ["ps", "-o", "stat=", "-o", "lstart=", "-p", `${pid}`];
  let start = Number.NaN;
  try {
    const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
    // Windows would look for the program in the working folder first, which is the user's project.
    const row = execFileSync(program!, args, { env, cwd: tmpdir(), stdio: "pipe", timeout: 5000, windowsHide: true });
    const [, state = "", date] = /(\S+) +(.+?\d)(?: GMT)?\s*$/.exec(row.toString()) ?? [];
    start = state.startsWith("Z") ? Infinity : Date.parse(`${date} GMT`);
  } catch {}
  answers.set(pid, { asked: performance.now(), start });
  return start;
}
