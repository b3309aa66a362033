import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Author } from "../author.ts";
import { tagOf } from "../knowledge.ts";
import { bytesOf, contentOf, misleads, newLine, saved, type Text } from "../naive.ts";
import type { Random } from "../random.ts";

const COMMON = ["}", "", "", "x", "x = xs + x$;", "f(x, x)", "$& $1"];

/** Writes code indented with tabs, with one kind of line ending. */
export class Coder extends Author {
  private readonly choices: Random;
  private readonly distinctPercent: number;

  constructor(random: Random) {
    super(random);
    this.choices = random;
    this.distinctPercent = random.pick([30, 70, 95]);
  }

  override word(): string {
    return `w${this.choices.below(1e9)}_`;
  }

  override lines(least: number, most: number): string[] {
    const random = this.choices;
    return random.several(least, most, () => {
      const distinct =
        this.word() + random.pick(["", "", " x", " ñ"].slice(0, this.encoding.startsWith("utf") ? 4 : 3));
      const text = random.chance(this.distinctPercent) ? distinct : random.pick(COMMON);
      return text && "\t".repeat(random.below(3)) + text;
    });
  }

  override file(): Text {
    const ending = this.choices.pick(["\n", "\r\n"]);
    const lines = this.choices.chance(35) ? this.lines(70, 180) : this.lines(1, 40);
    return saved({ ...super.file(), lines: lines.map((text) => newLine(text, ending)) });
  }
}

/** One time that the model was given numbers. The sets hold indexes into that version. */
export interface Sighting {
  /** Another tool gives `rows` with their text, a `mention` without, and numbers that are not the file's after a `pipe`. */
  readonly by: "read" | "result" | "refusal" | "rows" | "mention" | "pipe";
  readonly version: number;
  readonly shown: ReadonlySet<number>;
  /** Those of them whose numbers the model had to count to, and those that it had to take from an earlier read. */
  readonly counted?: ReadonlySet<number>;
  readonly leftOut?: ReadonlySet<number>;
  /** The ends of a result's hunks, and its cut rows, which give a number without its whole line. */
  readonly named?: ReadonlySet<number>;
  /** After a pipe, the number that each line got. */
  readonly numbers?: ReadonlyMap<number, number>;
  readonly tag?: string;
  /** A refusal that asks for its numbers in place of the old ones. */
  readonly renumbers?: boolean;
}

export const numberIn = ({ numbers }: Sighting, index: number): number => numbers?.get(index) ?? index + 1;

export function gave({ shown, leftOut, named, numbers }: Sighting, number: number): boolean {
  if (numbers) return [...numbers.values()].includes(number);
  return (shown.has(number - 1) && !leftOut?.has(number - 1)) || Boolean(named?.has(number - 1));
}

/** One real file, every version that it has had, and what the model was told of them. */
export class Sheet {
  path: string;
  readonly coder: Coder;
  readonly versions: Text[] = [{ lines: [], bom: false, finalNewline: true, encoding: "utf-8" }];
  /** The versions that no edit made. */
  readonly foreign = new Set<number>();
  readonly sightings: Sighting[] = [];
  private readonly cwd: string;

  constructor(cwd: string, path: string, coder: Coder) {
    this.path = path;
    this.coder = coder;
    this.cwd = cwd;
  }

  private get absolutePath(): string {
    return join(this.cwd, this.path);
  }

  /** A rename changes only the digits in its name. */
  wasCalled(path: string): boolean {
    return path.replace(/\d+/, "") === this.path.replace(/\d+/, "");
  }

  get now(): number {
    return this.versions.length - 1;
  }

  get live(): Text {
    return this.versions.at(-1)!;
  }

  get exists(): boolean {
    return this.now > 0;
  }

  overwrite(text: Text): void {
    this.foreign.add(this.versions.push(text) - 1);
    writeFileSync(this.absolutePath, bytesOf(text)!);
  }

  /** Its bytes on disk, as Latin-1. */
  onDisk(): string | undefined {
    return existsSync(this.absolutePath) ? readFileSync(this.absolutePath, "latin1") : undefined;
  }

  /** What the rows under one header show, each checked against the version that the tag names. */
  sightingIn(section: string, by: Sighting["by"]): Sighting {
    const tag = /#(\w+)\]/.exec(section)![1]!;
    const version = this.versions.findLastIndex((text) => tagOf(text) === tag);
    assert(version >= 0, "a tag is that of no version");
    const hunks = (section.match(/(?<=\n@@ ).*/g) ?? []).join().replace(/after \d+/g, "");
    const named = new Set((hunks.match(/\d+/g) ?? []).map((number) => Number(number) - 1));
    const shown = new Set<number>();
    for (const [, number, text] of section.matchAll(/\n(\d+):([^\n]*)/g)) {
      const line = this.versions[version]!.lines[Number(number) - 1]?.text;
      const isCut = text!.includes("…");
      const fits = isCut ? line?.includes(text!.replaceAll("…", "")) : line === text;
      // A refusal may give an old version's numbers to lines as they are now.
      assert(fits || (by === "refusal" && version < this.now), `row ${number} is not that line`);
      (isCut ? named : shown).add(Number(number) - 1);
    }
    return { by, version, tag, shown, named };
  }

  /** Where a line of some version is now. One that was rewritten between the same neighbours is still that line. */
  follow(index: number, version: number): number | undefined {
    let at: number | undefined = index;
    for (let step = this.twinOf(version); step < this.now && at !== undefined; step++)
      at = successor(at, this.versions[step]!, this.versions[step + 1]!);
    return at;
  }

  /** Whether one of the model's own edits removed or rewrote a line of some version. */
  wasEditedAway(index: number, version: number): boolean {
    const { id, text } = this.versions[version]!.lines[index]!;
    const isKept = ({ lines }: Text): boolean =>
      lines.some((line) => line.id === id && line.text.trim() === text.trim());
    const lost = this.versions.findIndex((later, at) => at > version && !isKept(later));
    return lost >= 0 && !this.foreign.has(lost);
  }

  /** Whether the bytes since a version suggest another history than the real one, to any reader of them. */
  misleadsSince(version: number): boolean {
    const texts = this.versions.slice(version);
    const returns = new Set(texts.map(contentOf)).size < texts.length;
    const isUnwatched = (from: number, to: number): boolean =>
      texts.slice(from, to).every((_, step) => this.foreign.has(version + from + step + 1));
    return (
      returns ||
      texts.some((old, from) => texts.some((now, to) => from < to && isUnwatched(from, to) && misleads(old, now)))
    );
  }

  /** A tag names bytes, so it stands for the last version that had them. */
  twinOf(version: number): number {
    const content = contentOf(this.versions[version]!);
    const { length } = this.versions[version]!.lines;
    return this.versions.findLastIndex((text) => text.lines.length === length && contentOf(text) === content);
  }
}

function successor(index: number, { lines: old }: Text, { lines: now }: Text): number | undefined {
  const placeOf = (at: number): number | undefined => {
    if (at < 0 || at >= old.length) return at < 0 ? -1 : now.length;
    const places = (["id", "replaces"] as const).map((key) => now.findIndex((line) => line[key] === old[at]!.id));
    return places.find((place) => place >= 0);
  };
  let [above, below] = [index, index];
  while (placeOf(above) === undefined) above--;
  while (placeOf(below) === undefined) below++;
  return placeOf(below)! - placeOf(above)! === below - above ? placeOf(above)! + index - above : undefined;
}
