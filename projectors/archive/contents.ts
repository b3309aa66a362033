import { posix } from "node:path";
import { clip } from "../../core/api.ts";
import { isFolder, keyOf, type Member, spell } from "./member.ts";

const MAX_HINTS = 5;
/** Where Linux gives up too. */
const MAX_LINKS = 40;

/** One path on its way through links. */
interface Walk {
  readonly sent: string;
  links: number;
}

/** What a selector names, and the end of it that is left for that member or folder. */
export interface Found {
  readonly key: string;
  /** Absent for a folder. */
  readonly member?: Member;
  readonly rest?: string;
}

/** Each way to read a selector as a path and a rest. A name may hold `:` and `#`, so the longest comes first. */
export function splitsOf(selector: string): Found[] {
  const joints = [...selector.matchAll(/:|(?<=\.\w+)#/g)].map((match) => match.index).reverse();
  return [selector.length, ...joints].map((end) => ({
    key: keyOf(selector.slice(0, end)),
    rest: selector.slice(end).replace(/^:/, "") || undefined,
  }));
}

/** An archive's members by path. Those that are unsafe or ambiguous get a `problem`; the others stay readable. */
export class Contents {
  /** In order of their keys, without the folders that the paths of other members imply. */
  readonly entries: readonly (readonly [key: string, member: Member])[];
  private readonly files = new Map<string, Member>();
  private readonly folders = new Set([""]);

  constructor(members: readonly Member[]) {
    const keyed = members.map((member) => [keyOf(member.name), member] as const);
    const repeated = new Set<string>();
    for (const [key, member] of keyed) {
      for (let end = key.lastIndexOf("/"); end > 0; end = key.lastIndexOf("/", end - 1)) {
        if (this.folders.has(key.slice(0, end))) break;
        this.folders.add(key.slice(0, end));
      }
      if (isFolder(member)) continue;
      if (this.files.has(key)) repeated.add(key);
      this.files.set(key, member);
    }
    this.entries = keyed
      .filter(([key, member]) => !(isFolder(member) && this.folders.has(key)))
      .map(([key, member]) => {
        const problem = leadsOut(member.name) ? LEADS_OUT : repeated.has(key) ? REPEATED : undefined;
        if (isFolder(member)) this.folders.add(key);
        else if (problem) this.files.set(key, { ...member, problem });
        return [key, problem ? { ...member, problem } : member] as const;
      })
      .sort(([one], [other]) => (one < other ? -1 : one > other ? 1 : 0));
  }

  private has(key: string): boolean {
    return this.files.has(key) || this.folders.has(key);
  }

  /** `sent` is the path as the selector has it, before any link is followed. */
  find(selector: string): Found & { readonly sent: string } {
    const splits = splitsOf(selector);
    for (const { key: sent, rest } of splits) {
      const walk = { sent, links: 0 };
      // A member that is stored under a link's path is listed there, and so is read there.
      const folder = this.has(sent) ? sent.slice(0, Math.max(0, sent.lastIndexOf("/"))) : "";
      const key = this.resolve(folder, sent.slice(folder.length), walk);
      if (key !== undefined) return { key, member: this.readable(key), rest, sent };
    }
    throw new Error(`no such member. ${this.hint(splits)}`);
  }

  /** Walks a path step by step, as the system would once unpacked, but among the members only. */
  private resolve(folder: string, path: string, walk: Walk, followLast = true): string | undefined {
    const steps = keyOf(path).split("/").filter(Boolean);
    let key = folder;
    for (const [index, step] of steps.entries()) {
      if (!this.folders.has(key) || (step === ".." && !key)) return undefined;
      const parent = key;
      key = keyOf(posix.join(parent, step));
      if (!this.has(key)) return undefined;
      if (followLast || index < steps.length - 1) key = this.follow(parent, key, walk);
    }
    return key;
  }

  /** Where the member `key` leads when it lies in `folder`. A hard link to a symbolic one is a copy of that link. */
  private follow(folder: string, key: string, walk: Walk): string {
    const member = this.readable(key);
    if (!member?.link) return key;
    if (++walk.links > MAX_LINKS) throw new Error(`the links from ${quote(walk.sent)} go in a circle.`);
    const { target, hard } = member.link;
    const end = target.startsWith("/") ? undefined : this.resolve(hard ? "" : folder, target, walk, !hard);
    if (end === undefined) {
      throw new Error(`the member ${quote(member.name)} links to ${quote(target)}, which is not in the archive.`);
    }
    return hard ? this.follow(folder, end, walk) : end;
  }

  private readable(key: string): Member | undefined {
    const member = key ? this.files.get(key) : undefined;
    if (member?.problem) throw new Error(`the member ${quote(member.name)} cannot be read: it is ${member.problem}.`);
    return member;
  }

  /** The usual slips are letter case, and leaving out the folder that holds everything. */
  private hint(splits: readonly Found[]): string {
    const baseOf = (key: string): string => key.slice(key.lastIndexOf("/") + 1).toLowerCase();
    const bases = new Set(splits.map(({ key }) => baseOf(key)));
    const endsLikeSelector = (key: string): boolean => splits.some((split) => key.endsWith(`/${split.key}`));
    const close = [...this.files.keys(), ...this.folders]
      .filter((key) => key && bases.has(baseOf(key)))
      .sort(
        (one, other) => Number(endsLikeSelector(other)) - Number(endsLikeSelector(one)) || one.length - other.length,
      )
      .slice(0, MAX_HINTS)
      .map((key) => clip(spell(this.files.has(key) ? key : `${key}/`), 300));
    return close.length > 0 ? `Close: ${close.join(", ")}` : "Read the archive itself for its listing.";
  }
}

const LEADS_OUT = "a path out of the archive";
const REPEATED = "one of several with this name";

const leadsOut = (name: string): boolean => /^([a-z]:)?[/\\]|(^|[/\\])\.\.([/\\]|$)/i.test(name);

const quote = (name: string): string => JSON.stringify(clip(name, 300));
