// What the model knows of each file in a replay with our tools: which lines it has seen, and under which numbers.
import type { Range } from "../../core/text/ranges.ts";
import { diff, linesOf, type Splice } from "../offline/diff.ts";
import { asLf } from "./rebuild/rebuilt-file.ts";
import type { Call } from "./rebuild/script.ts";
import { numberedRows, type Shown } from "./rebuild/shown.ts";

export interface Version {
  readonly file: string;
  readonly text: string;
  readonly lines: readonly string[];
  /** A line keeps its id from one version to the next. */
  readonly ids: readonly number[];
}

/** The numbers that one result gave. */
export interface Numbering {
  readonly version: Version;
  readonly path: string;
  /** Its first six digits, as the tool's description asks. */
  readonly tag: string;
  readonly numbers: ReadonlySet<number>;
}

/** Each holds for as long as the recorded entry `entry` is in the context. */
interface Fact {
  readonly entry: string;
  readonly file: string;
  /** Lines that our tools showed or the model wrote, and lines that Pi's `read` showed. */
  readonly held?: ReadonlySet<string>;
  readonly shownByPi?: ReadonlySet<string>;
  /** The last line of a full page of Pi's. */
  readonly cutAt?: number;
  readonly numbering?: Numbering;
  readonly isRead?: boolean;
}

export class Knowledge {
  context: ReadonlySet<string> = new Set();
  private readonly versions = new Map<string, Version[]>();
  private readonly facts: Fact[] = [];
  private lastId = 0;

  /** Makes `text` the file's current version. Where the splices that led to it are not given, a diff finds them. */
  advance(file: string, text = "", splices?: readonly Splice[]): Version {
    const versions = this.versions.get(file) ?? this.versions.set(file, []).get(file)!;
    const last = versions.at(-1);
    if (last?.text === text) return last;
    const lines = linesOf(asLf(text));
    let ids = last?.ids ?? [];
    for (const { startLine, deleteCount, newLines } of (splices ?? diff([...(last?.lines ?? [])], lines)).toReversed())
      ids = [
        ...ids.slice(0, startLine - 1),
        ...newLines.map(() => ++this.lastId),
        ...ids.slice(startLine - 1 + deleteCount),
      ];
    versions.push({ file, text, lines, ids });
    return versions.at(-1)!;
  }

  /** Takes in one of our results. Only rows that are the file's lines count, so the wording around them is free. */
  see(entry: string, version: Version, { tool, args: { path } }: Call, result: string): void {
    const rows = [...numberedRows(result)].filter(([line, text]) => version.lines[line - 1]?.trim() === text.trim());
    const numbers = new Set(rows.map(([line]) => line));
    const tag = /#([0-9A-F]{6})[0-9A-F]*\]/.exec(result)?.[1];
    const held = new Set([...numbers].map((line) => version.lines[line - 1]!));
    this.facts.push({
      entry,
      file: version.file,
      held,
      isRead: tool === "read",
      numbering: tag ? { version, path, tag, numbers } : undefined,
    });
  }

  wrote(entry: string, file: string, text: string): void {
    this.facts.push({ entry, file, held: new Set(linesOf(asLf(text))) });
  }

  piShowed(entry: string, file: string, { lines, isCut }: Shown): void {
    const cutAt = isCut ? [...lines.keys()].at(-1) : undefined;
    this.facts.push({ entry, file, shownByPi: new Set([...lines.values()].map(asLf)), cutAt });
  }

  cutsIn(file: string): number[] {
    return this.factsOn(file).flatMap(({ cutAt }) => cutAt ?? []);
  }

  holdsAnywhere(line: string): boolean {
    return this.facts.some(({ entry, held }) => this.context.has(entry) && held?.has(line));
  }

  holds({ file, lines }: Version, [first, last]: Range): boolean {
    const facts = this.factsOn(file);
    return lines.slice(first - 1, last).every((line) => !line.trim() || facts.some(({ held }) => held?.has(line)));
  }

  /** Those of these lines that the model would have with Pi's tools, and has not with ours. */
  lacks({ file, lines }: Version, numbers: readonly number[]): number[] {
    const facts = this.factsOn(file);
    const isIn = (kind: "held" | "shownByPi", line: string): boolean => facts.some((fact) => fact[kind]?.has(line));
    return numbers.filter((number) => {
      const line = lines[number - 1];
      return line?.trim() && isIn("shownByPi", line) && !isIn("held", line);
    });
  }

  /** One for each tag in the context, the latest first. A number that a later read gave to another line is dropped. */
  numberings(file: string): Numbering[] {
    const merged = new Map<Version, Numbering>();
    const laterReads: Numbering[] = [];
    for (const { numbering, isRead } of this.factsOn(file).toReversed()) {
      if (!numbering) continue;
      const { version } = numbering;
      const isTaken = (line: number): boolean =>
        laterReads.some((later) => later.numbers.has(line) && later.version.ids[line - 1] !== version.ids[line - 1]);
      const kept = [...numbering.numbers].filter((line) => !isTaken(line));
      merged.set(version, { ...numbering, numbers: new Set([...(merged.get(version)?.numbers ?? []), ...kept]) });
      if (isRead) laterReads.push(numbering);
    }
    return [...merged.values()];
  }

  /** The current version of each file. */
  files(): Version[] {
    return [...this.versions.values()].map((versions) => versions.at(-1)!);
  }

  /** Whether no edit has moved any of the file's lines up to this one, so that their numbers need no tag. */
  isUnshifted({ file, ids }: Version, line: number): boolean {
    return this.versions.get(file)!.every((version) => version.ids[line - 1] === ids[line - 1]);
  }

  private factsOn(file: string): Fact[] {
    return this.facts.filter((fact) => fact.file === file && this.context.has(fact.entry));
  }
}

/** The numbers that these lines have under a tag, if it gave both ends and the lines have not changed since. */
export function numbersUnder({ version, numbers }: Numbering, now: Version, [first, last]: Range): Range | undefined {
  const ids = now.ids.slice(first - 1, last);
  const start = version.ids.indexOf(ids[0]!) + 1;
  const range: Range = [start, start + last - first];
  const isSame = ids.every((id, index) => version.ids[start - 1 + index] === id);
  return isSame && range.every((line) => numbers.has(line)) ? range : undefined;
}
