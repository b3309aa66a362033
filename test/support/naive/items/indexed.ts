import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tagged } from "../../../../editors/tagged/index.ts";
import { outline } from "../../../../projectors/code/outline/index.ts";
import type { Scene } from "../scene.ts";

/** A step keeps its `name` for life. Many have the same `run`. */
interface Step {
  readonly name: string;
  readonly run: string;
}

interface Format {
  readonly path: string;
  textOf(step: Step): string;
  contentOf(steps: readonly Step[]): string;
}

const listed = (path: string, opening: string, textOf: Format["textOf"]): Format => ({
  path,
  textOf,
  contentOf: (steps) => opening + steps.map(textOf).join(""),
});

const FORMATS: readonly Format[] = [
  listed("a.yml", "steps:\n", ({ name, run }) => `  - name: ${name}\n    run: ${run}\n`),
  listed("a.toml", "", ({ name, run }) => `[[steps]]\nname = "${name}"\nrun = "${run}"\n`),
  { path: "a.json", textOf: (step) => JSON.stringify(step), contentOf: (steps) => JSON.stringify({ steps }) },
  {
    path: "a.json",
    textOf: (step) => JSON.stringify(step, null, 2).replace(/^/gm, "    "),
    contentOf: (steps) => `${JSON.stringify({ steps }, null, 2)}\n`,
  },
];

/** A model that names the items of a list by the index that they had in some read, with that read's tag or none. */
export class IndexedConversation {
  private readonly scene: Scene;
  private readonly format: Format;
  private steps: Step[];
  private readonly reads: { readonly tag: string; readonly names: readonly string[]; isOwnSince: boolean }[] = [];
  private made = 0;

  constructor(scene: Scene) {
    this.scene = scene;
    this.format = scene.random.pick(FORMATS);
    this.steps = scene.random.several(4, 8, () => this.newStep());
    this.save();
    scene.start({ plugins: [tagged(), outline()] });
  }

  async step(): Promise<void> {
    const { scene, format } = this;
    const roll = scene.random.below(100);
    if (roll < 20 || this.reads.length === 0) {
      const tag = /#(\w+)\]/.exec(await scene.read({ path: format.path }))![1]!;
      this.reads.push({ tag, names: this.steps.map(({ name }) => name), isOwnSince: true });
    } else if (roll < 25) {
      this.steps.splice(
        scene.random.below(this.steps.length),
        this.steps.length > 4 ? scene.random.below(2) : 0,
        this.newStep(),
      );
      for (const read of this.reads) read.isOwnSince = false;
      this.save();
    } else await this.edit();
  }

  private async edit(): Promise<void> {
    const { scene, format, steps } = this;
    const { random } = scene;
    const isTagged = random.chance(65);
    const read = random.pick(this.reads.slice(isTagged ? -2 : -1));
    const somePlace = (): [string, Step | undefined] => {
      const index = random.below(read.names.length);
      return [random.pick([`steps[${index}]`, `steps.${index}`]), steps.find(({ name }) => name === read.names[index])];
    };
    const [[place, target], [source, moved]] = [somePlace(), somePlace()];
    const [side, fresh] = [random.pick(["before", "after"]), this.newStep()];
    const beside = (step: Step) => (one: Step) => (one !== target ? one : side === "after" ? [one, step] : [step, one]);
    const forms: [edit: object, result: () => Step[]][] = [
      [{ [side]: place, newText: format.textOf(fresh) }, () => steps.flatMap(beside(fresh))],
      [
        { at: `${place}.run`, oldText: target?.run ?? "make", newText: `${fresh.name}x` },
        () => steps.map((one) => (one === target ? { ...one, run: `${fresh.name}x` } : one)),
      ],
    ];
    if (steps.length > 3) forms.push([{ at: place, newText: "" }, () => steps.filter((one) => one !== target)]);
    if (source !== place && moved !== target)
      forms.push([{ [side]: place, move: source }, () => steps.filter((one) => one !== moved).flatMap(beside(moved!))]);
    const [edit, result] = random.pick(forms);
    const isMeant = target !== undefined && (!("move" in edit) || moved !== undefined);

    const { text, refused } = await scene.edit({
      path: format.path,
      tag: isTagged ? read.tag : undefined,
      edits: [edit],
    });
    assert(refused || isMeant, "an item that is gone was taken for another");
    if (!refused) this.steps = result();
    const filled = (content: string): string => content.replace(/\n+/g, "\n");
    assert.equal(filled(readFileSync(join(scene.cwd, format.path), "utf8")), filled(format.contentOf(this.steps)));
    if (isMeant && isTagged && read === this.reads.at(-1) && read.isOwnSince && !/changes nothing/.test(text))
      scene.tally.sent("an index under the last read's tag", refused ? text : undefined);
  }

  private newStep(): Step {
    return { name: `s${++this.made}_`, run: this.scene.random.chance(60) ? "make" : `r${this.made}_` };
  }

  private save(): void {
    writeFileSync(join(this.scene.cwd, this.format.path), this.format.contentOf(this.steps));
    this.scene.record("outside change", this.format.path, this.steps);
  }
}
