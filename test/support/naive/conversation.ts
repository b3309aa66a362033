import assert from "node:assert/strict";
import { line } from "../../../editors/line/index.ts";
import { tagged } from "../../../editors/tagged/index.ts";
import { target } from "../../../editors/target/index.ts";
import { Author } from "./author.ts";
import { type Call, sectionOf, someCall, type Written } from "./calls.ts";
import type { Knowledge } from "./knowledge.ts";
import { contentOf, LEGACY } from "./naive.ts";
import type { Outcome, Scene } from "./scene.ts";
import { assertOnDisk, Subject } from "./subject.ts";

/** A model that sends splices, `quick_edit` and `target_edit`, in parallel too, and a user who undoes and forks. */
export class SplicesConversation {
  private readonly scene: Scene;
  private readonly subjects: readonly Subject[];
  private readonly forks: { journals: string; knowledge: Knowledge[] }[] = [];
  private undoable: Written[][] = [];

  constructor(scene: Scene) {
    this.scene = scene;
    this.subjects = ["a.txt", "b.txt"].map((path) => new Subject(scene.cwd, path, new Author(scene.random)));
    scene.log.push(this.subjects.map(({ live }) => [live.encoding, contentOf(live)]));
    const legacy = this.subjects.filter(({ live }) => LEGACY[live.encoding]);
    const encodings = Object.fromEntries(legacy.map(({ path, live }) => [path, live.encoding]));
    scene.start({ plugins: [tagged(), line(), target()], encodings });
  }

  async step(): Promise<void> {
    const { random } = this.scene;
    const subject = this.subjects[random.chance(80) ? 0 : 1]!;
    const roll = random.below(100);
    if (roll < 18) await this.together(subject, 0, true);
    else if (roll < 70) await this.together(subject, 1, false);
    else if (roll < 78) await this.together(subject, 2 + random.below(2), random.chance(40));
    else if (roll < 90) this.changeOutside(subject);
    else if (roll < 95) await this.undo();
    else if (roll < 98) this.switchBranch();
    else this.reload();
    assertOnDisk(this.scene.cwd, this.subjects);
  }

  /** Edits that share a file finish in the order in which they held its lock, so they are checked in that order. */
  private async together(subject: Subject, edits: number, withRead: boolean): Promise<void> {
    const finished: [Call, Outcome][] = [];
    const calls = Array.from({ length: edits }, () =>
      someCall(subject, this.subjects, this.scene.random, this.scene.tally),
    );
    const sent = calls.map(async (call) => {
      finished.push([call, await this.scene.send(call.tool, call.args, this.scene.engine.edit(call.tool, call.args))]);
    });
    const [read] = await Promise.all([withRead ? this.read(subject) : undefined, ...sent]);

    const start = subject.history.length;
    for (const [call, outcome] of finished) {
      if (read) subject.mayHaveRead(read);
      const written = call.check(outcome);
      if (written.length > 0) this.undoable.push(written);
    }
    if (read) subject.read(read, subject.history.length - start);
    if (edits === 0 || (!withRead && subject.history.length > start)) subject.knowledge.settle();
  }

  private async read({ path, live }: Subject): Promise<string | undefined> {
    const { random } = this.scene;
    const ranges = random.several(0, 2, () => `${1 + random.below(live.lines.length)}+${1 + random.below(12)}`);
    const args = { path, ranges: ranges.join() };
    const { text, refused } = await this.scene.send("read", args, this.scene.engine.read(args));
    // An edit in the same message may have shortened the file.
    assert(!refused || text.includes("past the end"), "a read was refused");
    return refused ? undefined : text;
  }

  private async undo(): Promise<void> {
    const step = this.undoable.at(-1) ?? [];
    // Undo across other changes has a law of its own.
    if (step.some(({ subject, after }) => contentOf(subject.live) !== contentOf(after))) return;
    const { text, refused } = await this.scene.send("undo", {}, this.scene.engine.undo());
    assert.equal(refused, step.length === 0, "undo must work when its files are as the edit left them");
    if (refused) return;
    this.undoable.pop();
    for (const { subject, before, after } of step) {
      subject.history.push(after);
      subject.wrote(before, sectionOf(text, subject.path), false);
    }
  }

  private changeOutside(subject: Subject): void {
    const reverts = this.scene.random.chance(12);
    subject.overwrite(reverts ? this.scene.random.pick(subject.history) : subject.author.change(subject.live));
    this.scene.record("outside change", subject.path, contentOf(subject.live));
  }

  /** Marks this place in the conversation, and goes to one that was marked. The files stay as they are. */
  private switchBranch(): void {
    const journals = JSON.stringify([...this.scene.engine.branch]);
    this.forks.push({ journals, knowledge: this.subjects.map(({ knowledge }) => knowledge.copy()) });
    const fork = this.scene.random.pick(this.forks);
    this.scene.engine.branch = new Map(JSON.parse(fork.journals));
    for (const [index, subject] of this.subjects.entries()) subject.knowledge = fork.knowledge[index]!.copy();
    this.scene.record("branch switch", this.forks.indexOf(fork));
  }

  private reload(): void {
    this.scene.reload();
    this.undoable = [];
  }
}
