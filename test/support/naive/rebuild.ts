// What a model can work out from the text of a read, and of the earlier ones that it still has.
import assert from "node:assert/strict";

export interface Row {
  readonly number: number;
  readonly text: string;
  /** How the model knows the number. */
  readonly by: "printed" | "counted" | "left out";
}

interface Gap {
  readonly first: number;
  readonly last: number;
  /** The first of those lines in the read that had them, and the start of that read's tag. */
  readonly was: number;
  readonly tag: string;
}

const NUMBERED = /^(\d+):(.*)$/s;
const GAP = /^\[(\d+)-(\d+) as you saw them: (\d+)-(\d+) of #(\w+)\]$/;

/** Every line of a read, in order. Throws if the model cannot tell one, or could take two texts for it. */
export function rebuild(read: string, earlier: readonly string[] = []): Row[] {
  const { path, parts } = parse(read);
  const rows = parts.flatMap((part) => ("text" in part ? part : fill(part, path, earlier)));
  for (const [at, { number, by }] of rows.entries()) {
    const beside = [at - 1, at + 1].filter((other) => rows[other]?.number === number + other - at);
    assert(number > (rows[at - 1]?.number ?? 0), `row ${number} is out of order`);
    assert(by === "printed" || beside.length === 2, `line ${number} is at the end of a stretch, with no number`);
    assert(by !== "counted" || beside.some((other) => rows[other]!.by === "printed"), `no number is beside ${number}`);
  }
  return rows;
}

function fill({ first, last, was, tag }: Gap, path: string, earlier: readonly string[]): Row[] {
  const reads = earlier.map(parse).filter((read) => read.path === path && read.tag.startsWith(tag));
  assert(new Set(reads.map((read) => read.tag)).size <= 1, `#${tag} names two versions`);
  const isWanted = (part: Row | Gap): part is Row =>
    "text" in part && part.number >= was && part.number <= was + last - first;
  const source = reads
    .map(({ parts }) => parts.filter(isWanted))
    .findLast((rows) => rows.length === last - first + 1 && rows.every(({ number }, at) => number === was + at));
  assert(source, `no read that the model has printed ${first}-${last}`);
  return source.map(({ text }, at) => ({ number: first + at, text, by: "left out" }));
}

/** The rows end with the last that has a number. Notes follow it. */
function parse(read: string): { path: string; tag: string; parts: (Row | Gap)[] } {
  const [header, ...rows] = read.split("\n");
  const [, path = "", tag = ""] = /^\[(.+)#(\w+)\]$/.exec(header!) ?? [];
  let number = 0;
  const parts = rows.slice(0, rows.findLastIndex((row) => NUMBERED.test(row)) + 1).map((row): Row | Gap => {
    const [numbered, gap] = [NUMBERED.exec(row), GAP.exec(row)];
    if (gap) {
      const [first, last, was, wasLast] = gap.slice(1, 5).map(Number) as [number, number, number, number];
      assert.equal(wasLast - was, last - first, "lines are left out for more or fewer");
      return { first, last, was, tag: gap[5]! };
    }
    number = numbered ? Number(numbered[1]) : number + 1;
    return { number, text: numbered?.[2] ?? row, by: numbered ? "printed" : "counted" };
  });
  return { path, tag, parts };
}
