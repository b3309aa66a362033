import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tagged } from "../../../../editors/tagged/index.ts";
import { outline } from "../../../../projectors/code/outline/index.ts";
import type { Scene } from "../scene.ts";

/** A function, or a class that holds others. */
interface Member {
  readonly name: string;
  readonly value: string;
  readonly isDecorated?: boolean;
  readonly members?: Member[];
}

/** A model that replaces Python's functions by name and moves them between depths. Its text is indented or not. */
export class NestedConversation {
  private readonly scene: Scene;
  private readonly top: Member[];
  private made = 0;

  constructor(scene: Scene) {
    this.scene = scene;
    const membersAt = (depth: number): Member[] =>
      scene.random.several(2, 4, () =>
        depth < 2 && scene.random.chance(40) ? { ...this.member(), members: membersAt(depth + 1) } : this.member(),
      );
    this.top = membersAt(0);
    writeFileSync(join(scene.cwd, "a.py"), linesOf(this.top, 0).join("\n"));
    scene.start({ plugins: [tagged(), outline()] });
  }

  async step(): Promise<void> {
    const { random } = this.scene;
    if (random.chance(30)) return void (await this.scene.read({ path: "a.py" }));
    const all = placesIn(this.top, 0);
    const { member, list, depth } = random.pick(all);
    const source = random.pick(all);
    const [side, index] = [random.pick(["before", "after"]), list.indexOf(member)];
    const fresh = this.member();
    const isAtMargin = random.chance(50);
    const newText = linesOf([fresh], isAtMargin ? 0 : depth, false).join("\n");
    const beside = (item: Member): unknown => list.splice(list.indexOf(member) + Number(side === "after"), 0, item);
    const holdsTarget = placesIn([source.member], 0).some((one) => one.member === member);
    const outermost = this.top.find((one) => placesIn([one], 0).some((place) => place.member === member))!;
    const isLast = placesIn([outermost], 0).at(-1)!.member === placesIn([member], 0).at(-1)!.member;

    const forms: [edit: object, apply: () => unknown][] = [
      [{ at: member.name, newText }, () => list.splice(index, 1, fresh)],
      // After the last line of a class, a function at the margin stays a function.
      isAtMargin && isLast && side === "after"
        ? [
            { after: member.name, newText: `# About it.\n${newText}` },
            () => this.top.splice(this.top.indexOf(outermost) + 1, 0, fresh),
          ]
        : [{ [side]: member.name, newText: linesOf([fresh], isAtMargin ? 0 : depth).join("\n") }, () => beside(fresh)],
    ];
    if (list.length > 1 && all.length > 6) forms.push([{ at: member.name, newText: "" }, () => list.splice(index, 1)]);
    if (source.list.length > 1 && !holdsTarget)
      forms.push([
        { [side]: member.name, move: source.member.name },
        () => beside(source.list.splice(source.list.indexOf(source.member), 1)[0]!),
      ]);
    const [edit, apply] = random.pick(forms);
    const losesDecorator = edit === forms[0]![0] && member.isDecorated && !fresh.isDecorated;
    let outcome = await this.scene.edit({ path: "a.py", edits: [edit] });
    if (outcome.refused && /not seen/.test(outcome.text)) {
      await this.scene.readAsAsked(outcome.text);
      outcome = await this.scene.edit({ path: "a.py", edits: [edit] });
    }

    if (losesDecorator) assert.match(outcome.text, /leaves out @cached/);
    else assert(!outcome.refused || /changes nothing/.test(outcome.text), "a sound call was refused");
    if (!outcome.refused) apply();
    const filled = (lines: string[]): string[] => lines.filter((line) => line !== "");
    assert.deepEqual(
      filled(readFileSync(join(this.scene.cwd, "a.py"), "utf8").split("\n")),
      filled(linesOf(this.top, 0)),
    );
  }

  private member(): Member {
    return { name: `item${++this.made}`, value: `v${this.made}`, isDecorated: this.scene.random.chance(30) };
  }
}

function placesIn(list: Member[], depth: number): { member: Member; list: Member[]; depth: number }[] {
  return list.flatMap((member) => [{ member, list, depth }, ...placesIn(member.members ?? [], depth + 1)]);
}

/** Each function has a docstring, which shifts with it, and a string, which does not. */
function linesOf(list: readonly Member[], depth: number, hasComment = true): string[] {
  const indent = "    ".repeat(depth);
  return list.flatMap(({ name, value, isDecorated, members }) => [
    ...(hasComment ? [`${indent}# About it.`] : []),
    ...(isDecorated ? [`${indent}@cached`] : []),
    ...(members
      ? [`${indent}class ${name}:`, ...linesOf(members, depth + 1)]
      : [
          `${indent}def ${name}():`,
          `${indent}    """Gives`,
          `${indent}    it."""`,
          `${indent}    return """`,
          `      ${value}`,
          '"""',
          "",
        ]),
  ]);
}
