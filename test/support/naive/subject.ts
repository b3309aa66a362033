import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Author } from "./author.ts";
import { Knowledge, tagOf, type View } from "./knowledge.ts";
import { bytesOf, saved, type Text } from "./naive.ts";
import { rebuild } from "./rebuild.ts";

/** One real file, beside what the naive model says that it holds. */
export class Subject {
  readonly path: string;
  readonly author: Author;
  /** Every version so far. The last is the live one. */
  readonly history: Text[] = [];
  /** Every view handed out, on whichever branch. */
  readonly views: View[] = [];
  knowledge = new Knowledge();
  private readonly cwd: string;

  constructor(cwd: string, path: string, author: Author) {
    this.cwd = cwd;
    this.path = path;
    this.author = author;
    this.overwrite(author.file());
  }

  get live(): Text {
    return this.history.at(-1)!;
  }

  /** A change from outside. */
  overwrite(text: Text): void {
    this.history.push(text);
    writeFileSync(join(this.cwd, this.path), bytesOf(text)!);
  }

  /** Takes in a write and its result. `authored` says that the model sent the new lines, and so knows them. */
  wrote(expected: Text, result: string, authored: boolean): void {
    const [before, after] = [this.live, saved(expected)];
    assert(bytesOf(after), "a character was written that the encoding cannot hold");
    const old = new Set(before.lines.map((line) => line.id));
    const written = after.lines.flatMap((line, index) => (authored && !old.has(line.id) ? [index] : []));
    this.history.push(after);
    this.handedOut(this.knowledge.write(before, after, [...written, ...rowsIn(result, after)]), result);
  }

  /** Takes in the lines that a refusal shows. Under an older tag, they do not bring that version back. */
  wasRefused(refusal: string): void {
    const { knowledge, live } = this;
    for (const [, path, tag, rows] of refusal.matchAll(/^\[(\S+)#(\w+)\]((?:\n(?:\d+:[^\n]*|…))*)/gm)) {
      if (path !== this.path) continue;
      const earlier = knowledge.views.get(tag!);
      const shown = rowsIn(rows!, earlier && tag !== tagOf(live) ? earlier.text : live);
      const [seen, known] = [earlier?.seen, earlier?.known].map((held) => new Set([...(held ?? []), ...shown]));
      if (earlier) knowledge.widen({ ...earlier, seen: seen!, known: known! });
      else this.views.push(knowledge.show(live, shown));
    }
  }

  /** A read that raced the next write may have come first, and then that write carries its lines along. */
  mayHaveRead(result: string): void {
    const { knowledge, live } = this;
    if (!result.includes(tagOf(live))) return;
    const earlier = knowledge.views.get(tagOf(live));
    const isAwaited = !earlier || earlier.isAwaited;
    knowledge.widen({ ...knowledge.show(live, [], linesRead(result, live)), isAwaited });
  }

  /** Takes in a read, which raced the last `raced` writes. */
  read(result: string, raced: number): void {
    const { knowledge } = this;
    const shows = (text: Text): boolean => result.includes(tagOf(text));
    const behind = this.history
      .slice(-1 - raced)
      .toReversed()
      .findIndex(shows);
    assert(behind >= 0, "a read's tag is that of no version");
    const text = this.history.at(-1 - behind)!;
    this.handedOut(knowledge.show(text, linesRead(result, text), [], behind), result);
  }

  private handedOut(view: View, result: string): void {
    assert.equal(result.split("\n")[0], `[${this.path}#${view.tag}]`, "a tag is not that of the expected bytes");
    this.views.push(view);
  }
}

export function assertOnDisk(cwd: string, subjects: readonly Subject[]): void {
  for (const { path, live } of subjects) {
    assert.equal(readFileSync(join(cwd, path), "latin1"), bytesOf(live)!.toString("latin1"), `wrong bytes in ${path}`);
  }
  assert.equal(readdirSync(cwd).length, subjects.length, "a file was left behind");
}

const linesRead = (read: string, text: Text): number[] => checked(rebuild(read), text);

function rowsIn(result: string, text: Text): number[] {
  const rows = [...result.matchAll(/\n(\d+):([^\n]*)/g)].map((row) => ({ number: Number(row[1]), text: row[2]! }));
  return checked(rows, text);
}

/** The indexes of some rows, each checked against the text. */
function checked(rows: readonly { number: number; text: string }[], { lines }: Text): number[] {
  return rows.map(({ number, text }) => {
    assert.equal(text, lines[number - 1]?.text, `row ${number} is not that line`);
    return number - 1;
  });
}
