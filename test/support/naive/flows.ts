// Ordinary ways of working, in which no edit should be refused. Each edit must also land on the lines that it meant.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sawShell } from "../../../core/watch/other-tools.ts";
import { tagged } from "../../../editors/tagged/index.ts";
import { type Line, newLine } from "./naive.ts";
import { rebuild } from "./rebuild.ts";
import { Scene } from "./scene.ts";
import type { Tally } from "./tally.ts";

const PATH = "a.txt";

/** Numbers that the model holds, each with its line. */
interface Numbers {
  readonly tag?: string;
  readonly lines: ReadonlyMap<number, Line>;
}

const FORMATTERS = [
  [`prettier --write ${PATH}`, `${PATH} 23ms\n`],
  [`biome format --write ${PATH}`, "Formatted 1 file in 12ms. Fixed 1 file.\n"],
  [`black ${PATH}`, `reformatted ${PATH}\n\nAll done!\n1 file reformatted.\n`],
  [`gofmt -l -w ${PATH}`, `${PATH}\n`],
] as const;

const COMPILERS: readonly ((number: number, text: string) => string)[] = [
  (number) => `${PATH}(${number},5): error TS2304: Cannot find name 'y'.`,
  (number, text) => `${PATH}:${number}:5: error: 'y' undeclared\n${String(number).padStart(5)} | ${text}\n      | ^`,
  (number, text) => `  File "${PATH}", line ${number}\n    ${text.trim()}\nSyntaxError: invalid syntax`,
];

class Refused extends Error {}

class Flow {
  /** What the last read or result gave. */
  last: Numbers = { lines: new Map() };
  private readonly scene: Scene;
  private readonly name: string;
  private lines: Line[] = [];
  /** The lines that the model has written. */
  private readonly typed = new Set<Line>();
  private made = 0;

  constructor(scene: Scene, name: string, texts: readonly string[]) {
    this.scene = scene;
    this.name = name;
    this.save(texts.map((text) => newLine(text, "\n")));
    scene.start({ plugins: [tagged()] });
  }

  /** `printed` has the numbers of the lines that were not left out. */
  async read(): Promise<Numbers & { printed: Set<number> }> {
    const { engine } = this.scene;
    const result = await engine.read({ path: PATH, ranges: "1-" });
    const rows = rebuild(
      result.text,
      engine.sent.map(({ text }) => text),
    );
    engine.sent.push(result);
    const printed = new Set(rows.flatMap(({ number, by }) => (by === "left out" ? [] : number)));
    this.last = this.numbered(
      rows.map(({ number }) => number),
      result.text,
    );
    return { ...this.last, printed };
  }

  /** Changes up to `most` lines in one call. */
  async edit({ tag, lines }: Numbers, most = 1): Promise<void> {
    const { random, tally } = this.scene;
    const usable = [...lines].filter(([, line]) => line.text.trim() && this.lines.includes(line));
    if (usable.length === 0) return;
    let after = this.lines;
    const edits = [...new Map(random.several(1, most, () => random.pick(usable)))].map(([number, line]) => {
      const side = random.pick(["at", "at", "before", "after"] as const);
      const typed = random.several(side === "at" ? 0 : 1, 5, () => newLine(`typed(${++this.made}, long);`, "\n"));
      for (const one of typed) this.typed.add(one);
      const [at, count] = [after.indexOf(line) + Number(side === "after"), Number(side === "at")];
      after = after.toSpliced(at, count, ...typed);
      return { number, edit: { [side]: String(number), newText: typed.map(({ text }) => text).join("\n") } };
    });
    // Two insertions between the same two lines land in the order of the call.
    const sorted = edits.sort((a, b) => a.number - b.number).map(({ edit }) => edit);
    const { text, refused } = await this.scene.edit({ path: PATH, tag, edits: sorted });
    tally.sent(this.name, refused ? text : undefined);
    if (refused) throw new Refused(text);
    assert.equal(readFileSync(join(this.scene.cwd, PATH), "utf8"), contentOf(after), "wrong bytes");
    this.lines = after;
    this.last = this.numbered((text.match(/^\d+(?=:)/gm) ?? []).map(Number), text);
  }

  /** Wraps some of the lines that the model wrote, and now and then one of the others. */
  async format(): Promise<void> {
    const { random } = this.scene;
    const wraps = (line: Line): boolean => line.text.includes(", ") && random.chance(this.typed.has(line) ? 50 : 2);
    const wrapped = ({ text }: Line): Line[] =>
      text
        .replace(", ", ",\n    ")
        .split("\n")
        .map((part) => newLine(part, "\n"));
    this.save(this.lines.flatMap((line) => (wraps(line) ? wrapped(line) : line)));
    const [command, output] = random.pick(FORMATTERS);
    await this.shell(command, output);
  }

  async compile(): Promise<Numbers> {
    const { random } = this.scene;
    const faults = this.numbered(random.several(1, 4, () => 1 + random.below(this.lines.length)));
    const row = random.pick(COMPILERS);
    const rows = [...faults.lines].map(([number, { text }]) => row(number, text));
    await this.shell(
      random.pick(["make", `cc -O2 ${PATH} 2>&1 | head -20`]),
      `${rows.join("\n")}\n${rows.length} errors generated.\n`,
    );
    return faults;
  }

  async grep(): Promise<Numbers> {
    const { random } = this.scene;
    const word = random.pick(contentOf(this.lines).match(/\w+/g) ?? [""]);
    const hits = this.numbered(this.lines.flatMap(({ text }, at) => (text.includes(word) ? at + 1 : [])));
    const [command, prefix] = random.pick([
      [`grep -n ${word} ${PATH}`, ""],
      [`cat ${PATH} | grep -n ${word}`, ""],
      [`grep -rn ${word} . | head -2000`, `./${PATH}:`],
    ] as const);
    await this.shell(command, [...hits.lines].map(([number, { text }]) => `${prefix}${number}:${text}\n`).join(""));
    return hits;
  }

  private numbered(numbers: readonly number[], result = ""): Numbers {
    const tag = /^\[.*#(\w+)\]/.exec(result)?.[1];
    return { tag, lines: new Map(numbers.map((number) => [number, this.lines[number - 1]!])) };
  }

  private shell(command: string, output: string): Promise<void> {
    this.scene.record("another tool", command, output);
    return sawShell(command, output, this.scene.engine.registry);
  }

  private save(lines: Line[]): void {
    this.lines = lines;
    writeFileSync(join(this.scene.cwd, PATH), contentOf(lines));
  }
}

const contentOf = (lines: readonly Line[]): string => lines.map(({ text }) => `${text}\n`).join("");

export const FLOWS: Record<string, (flow: Flow) => Promise<unknown>> = {
  async "read, edit, format, edit"(flow) {
    const read = await flow.read();
    await flow.edit(read, 3);
    await flow.format();
    await flow.edit(flow.last);
    await flow.format();
    await flow.edit(read, 3);
  },
  async "read, compile, fix"(flow) {
    await flow.read();
    await flow.edit(await flow.compile(), 4);
    for (let round = 0; round < 3; round++) {
      const faults = { ...(await flow.compile()), tag: flow.last.tag };
      await flow.edit(faults);
      await flow.edit(faults);
    }
  },
  async "grep, then edit"(flow) {
    await flow.edit(await flow.grep(), 3);
    await flow.edit(await flow.grep(), 3);
    await flow.edit({ ...(await flow.grep()), tag: flow.last.tag }, 3);
  },
  async "several edits under one old tag"(flow) {
    const read = await flow.read();
    for (let round = 0; round < 6; round++) await flow.edit(read, 2);
  },
  async "read, edit, read with lines left out, edit under the old tag"(flow) {
    const { tag, lines } = await flow.read();
    await flow.edit({ tag, lines }, 3);
    const { printed } = await flow.read();
    // A number that the second read printed has been given for two lines, and is rightly in doubt.
    const held = { tag, lines: new Map([...lines].filter(([number]) => !printed.has(number))) };
    for (let round = 0; round < 3; round++) await flow.edit(held, 2);
  },
};

/** Plays each flow on a file with these lines, up to its first refusal. Gives the refusals. */
export async function playFlows(lines: readonly string[], seed: number, tally: Tally): Promise<string[]> {
  const refusals: string[] = [];
  for (const [name, play] of Object.entries(FLOWS)) {
    const scene = new Scene(seed, tally);
    try {
      await play(new Flow(scene, name, lines));
    } catch (cause) {
      if (!(cause instanceof Refused)) throw scene.dispute(cause);
      refusals.push(`${name}, seed ${seed}: ${cause.message}`);
    } finally {
      rmSync(scene.cwd, { recursive: true });
    }
  }
  return refusals;
}
