import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Standalone } from "../../../core/testing/standalone.ts";
import { line } from "../../../editors/line/index.ts";
import { tagged } from "../../../editors/tagged/index.ts";
import { target } from "../../../editors/target/index.ts";
import { Author } from "./author.ts";
import { type Call, type Outcome, sectionOf, someCall, type Written } from "./calls.ts";
import type { Knowledge } from "./knowledge.ts";
import { contentOf, LEGACY } from "./naive.ts";
import { Random } from "./random.ts";
import { assertOnDisk, Subject } from "./subject.ts";
import type { Tally } from "./tally.ts";

const STEPS = 60;

/** Plays one random conversation on real files, and throws at the first thing that the naive model disputes. */
export async function converse(seed: number, tally: Tally): Promise<void> {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "splice-proof-")));
  const conversation = new Conversation(cwd, new Random(seed), tally);
  try {
    for (let step = 0; step < STEPS; step++) await conversation.step();
  } catch (cause) {
    const steps = conversation.log.map((entry) => JSON.stringify(entry)).join("\n");
    throw new Error(`${steps}\nSeed ${seed}: ${(cause as Error).message}`, { cause });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

class Conversation {
  readonly log: unknown[] = [];
  private readonly cwd: string;
  private readonly random: Random;
  private readonly tally: Tally;
  private readonly subjects: readonly Subject[];
  private readonly forks: { journals: string; knowledge: Knowledge[] }[] = [];
  private undoable: Written[][] = [];
  private engine: Standalone;

  constructor(cwd: string, random: Random, tally: Tally) {
    this.cwd = cwd;
    this.random = random;
    this.tally = tally;
    this.subjects = ["a.txt", "b.txt"].map((path) => new Subject(cwd, path, new Author(random)));
    this.log.push(this.subjects.map(({ live }) => [live.encoding, contentOf(live)]));
    this.engine = this.start("[]");
  }

  async step(): Promise<void> {
    const { random } = this;
    const subject = this.subjects[random.chance(80) ? 0 : 1]!;
    const roll = random.below(100);
    if (roll < 18) await this.together(subject, 0, true);
    else if (roll < 70) await this.together(subject, 1, false);
    else if (roll < 78) await this.together(subject, 2 + random.below(2), random.chance(40));
    else if (roll < 90) this.changeOutside(subject);
    else if (roll < 95) await this.undo();
    else if (roll < 98) this.switchBranch();
    else this.reload();
    assertOnDisk(this.cwd, this.subjects);
  }

  /** Edits that share a file finish in the order in which they held its lock, so they are checked in that order. */
  private async together(subject: Subject, edits: number, withRead: boolean): Promise<void> {
    const finished: [Call, Outcome][] = [];
    const calls = Array.from({ length: edits }, () => someCall(subject, this.subjects, this.random, this.tally));
    const sent = calls.map(async (call) => {
      finished.push([call, await this.send(call.tool, call.args, this.engine.edit(call.tool, call.args))]);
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
    const { random } = this;
    const ranges = random.several(0, 2, () => `${1 + random.below(live.lines.length)}+${1 + random.below(12)}`);
    const args = { path, ranges: ranges.join() };
    const { text, refused } = await this.send("read", args, this.engine.read(args));
    // An edit in the same message may have shortened the file.
    assert(!refused || text.includes("past the end"), "a read was refused");
    return refused ? undefined : text;
  }

  private async undo(): Promise<void> {
    const step = this.undoable.at(-1) ?? [];
    const { text, refused } = await this.send("undo", {}, this.engine.undo());
    const intact = step.length > 0 && step.every(({ subject, after }) => contentOf(subject.live) === contentOf(after));
    assert.equal(refused, !intact, "undo must work exactly when its files are as the edit left them");
    if (refused) return;
    this.undoable.pop();
    for (const { subject, before, after } of step) {
      subject.history.push(after);
      subject.wrote(before, sectionOf(text, subject.path), false);
    }
  }

  private changeOutside(subject: Subject): void {
    const reverts = this.random.chance(12);
    subject.overwrite(reverts ? this.random.pick(subject.history) : subject.author.change(subject.live));
    this.record("outside change", subject.path, contentOf(subject.live));
  }

  /** Marks this place in the conversation, and goes to one that was marked. The files stay as they are. */
  private switchBranch(): void {
    const journals = JSON.stringify([...this.engine.branch]);
    this.forks.push({ journals, knowledge: this.subjects.map(({ knowledge }) => knowledge.copy()) });
    const fork = this.random.pick(this.forks);
    this.engine.branch = new Map(JSON.parse(fork.journals));
    for (const [index, subject] of this.subjects.entries()) subject.knowledge = fork.knowledge[index]!.copy();
    this.record("branch switch", this.forks.indexOf(fork));
  }

  private reload(): void {
    this.engine = this.start(JSON.stringify([...this.engine.branch]));
    this.undoable = [];
    this.record("reload");
  }

  private start(journals: string): Standalone {
    const legacy = this.subjects.filter(({ live }) => LEGACY[live.encoding]);
    const encodings = Object.fromEntries(legacy.map(({ path, live }) => [path, live.encoding]));
    const engine = new Standalone(this.cwd, [{ plugins: [tagged(), line(), target()], encodings }]);
    engine.branch = new Map(JSON.parse(journals));
    return engine;
  }

  private async send(tool: string, args: object, answer: Promise<{ text: string }>): Promise<Outcome> {
    const outcome = await answer.then(
      ({ text }) => ({ text, refused: false }),
      (error: Error) => ({ text: error.message, refused: true }),
    );
    this.record(tool, args, outcome.text);
    assert(!/ failed: /.test(outcome.text), "a plugin crashed");
    if (tool !== "read") this.tally[outcome.refused ? "refusals" : "writes"]++;
    return outcome;
  }

  private record(operation: string, ...facts: unknown[]): void {
    this.tally.count(operation);
    this.log.push([operation, ...facts]);
  }
}
