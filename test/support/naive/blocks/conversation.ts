import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tagged } from "../../../../editors/tagged/index.ts";
import { outline } from "../../../../projectors/code/outline/index.ts";
import type { Scene } from "../scene.ts";
import { type Position, Programmer, positionsIn, type Statement } from "./program.ts";

interface Module {
  readonly path: string;
  readonly functions: Statement[];
}

/** A model that edits code which it has not read: by runs of text, closers and names, and by an outline's numbers. */
export class BlocksConversation {
  private readonly scene: Scene;
  private readonly programmer: Programmer;
  private readonly modules: readonly Module[];

  constructor(scene: Scene) {
    this.scene = scene;
    this.programmer = new Programmer(scene.random);
    this.modules = ["a", "b"].map((name) => ({
      path: `${name}.${this.programmer.language.extension}`,
      functions: scene.random.several(4, 9, () => this.programmer.func()),
    }));
    for (const module of this.modules) this.save(module);
    scene.start({ plugins: [tagged(), outline()] });
  }

  async step(): Promise<void> {
    const { random, cwd } = this.scene;
    const [module, other] = random.pick([this.modules, this.modules.toReversed()]) as [Module, Module];
    const roll = random.below(100);
    if (roll < 8 || module.functions.length < 3) {
      module.functions.splice(random.below(module.functions.length), 0, this.programmer.func());
      this.save(module);
    } else if (roll < 25) await this.byNames(module, other);
    else if (roll < 38) await this.byOutline(module, other);
    else await this.byCloser(module);

    // Blank lines have laws of their own.
    const filled = (lines: string[]): string[] => lines.filter((line) => line !== "");
    for (const { path, functions } of this.modules)
      assert.deepEqual(
        filled(readFileSync(join(cwd, path), "utf8").split("\n")),
        filled(this.programmer.linesOf(functions)),
      );
  }

  private async byCloser({ path, functions }: Module): Promise<void> {
    const { random } = this.scene;
    const isNamed = ({ statement, depth }: Position): boolean => depth > 0 && statement.head.includes("item");
    const blocks = positionsIn(functions).filter((one) => isNamed(one) && one.statement.closer);
    if (blocks.length === 0) return;
    const { statement, list, depth } = random.pick(blocks);
    const inside = positionsIn([statement]).map((one) => one.statement);
    const target = random.pick(positionsIn(functions).filter((one) => isNamed(one) && !inside.includes(one.statement)));
    const fresh = this.programmer.statement(depth);
    const newText = this.programmer.linesOf([fresh], depth).join("\n");
    const take = (...instead: Statement[]): Statement[] => list.splice(list.indexOf(statement), 1, ...instead);

    const forms: [edit: (run: string) => object, apply: () => unknown][] = [
      [(at) => ({ at, newText }), () => take(fresh)],
      [(after) => ({ after, newText }), () => list.splice(list.indexOf(statement) + 1, 0, fresh)],
    ];
    if (list.length > 1) forms.push([(at) => ({ at, newText: "" }), take]);
    if (list.length > 1 && target)
      forms.push([
        (move) => ({ before: target.statement.head, move, indent: target.depth - depth }),
        () => take() && target.list.splice(target.list.indexOf(target.statement), 0, statement),
      ]);
    const [edit, apply] = random.pick(forms);
    const { head, turn, closer } = statement;
    let run = `${random.chance(30) ? head.replace(/(?<=_.).*/, "").trim() : head} ... ${closer}`;
    if (turn?.startsWith("}")) {
      const { text, refused } = await this.scene.edit({ path, edits: [edit(run)] });
      assert(refused, "a run ended where another block opens");
      run = JSON.parse(/send (".*?")\./.exec(text)![1]!);
    }
    await this.land({ path, edits: [edit(run)] }, edit === forms[0]![0]);
    apply();
  }

  private async byNames(module: Module, other: Module): Promise<void> {
    const { random } = this.scene;
    const taken = this.take(module);
    const run = [...new Set([taken[0]!.name, taken.at(-1)!.name])].join(" ... ");
    if (random.chance(20)) return this.land({ path: module.path, edits: [{ at: run, newText: "" }] });
    const { path, functions } = random.pick([module, other]);
    const [at, side] = [random.below(functions.length), random.pick(["before", "after"])];
    await this.land({ path, edits: [{ [side]: functions[at]!.name, move: `${module.path}:${run}` }] });
    functions.splice(at + Number(side === "after"), 0, ...taken);
  }

  private async byOutline(module: Module, other: Module): Promise<void> {
    const text = await this.scene.read({ path: module.path, selector: "outline" });
    const taken = this.take(module);
    const linesOf = ({ name }: Statement): string[] => new RegExp(`^(\\d+)-(\\d+) .*${name}`, "m").exec(text)!.slice(1);
    const move = `${/^\[(.*?)\]/.exec(text)![1]}:${linesOf(taken[0]!)[0]}-${linesOf(taken.at(-1)!)[1]}`;
    await this.land({ path: other.path, edits: [{ after: "end", move }] });
    other.functions.push(...taken);
  }

  /** Takes some functions out, and leaves at least one. */
  private take({ functions }: Module): Statement[] {
    const { random } = this.scene;
    return functions.splice(random.below(functions.length), 1 + random.below(Math.min(4, functions.length - 1)));
  }

  /** Only a replacement may be refused, to show what it would lose. Doing as the refusal says must then be enough. */
  private async land(call: object, replaces = false): Promise<void> {
    const { text, refused } = await this.scene.edit(call);
    if (!refused || text.includes("changes nothing")) return;
    assert(replaces && text.includes("not seen"), "a sound call was refused");
    await this.scene.readAsAsked(text);
    this.scene.tally.resent++;
    await this.land(call);
  }

  private save({ path, functions }: Module): void {
    const content = this.programmer.linesOf(functions).join("\n");
    writeFileSync(join(this.scene.cwd, path), content);
    this.scene.record("outside change", path, content);
  }
}
