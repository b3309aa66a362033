import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import type { ReadResult } from "../../../../core/read/result.ts";
import { sawGrep, sawShell, sawWrite } from "../../../../core/watch/other-tools.ts";
import { patch } from "../../../../editors/patch/index.ts";
import { tagged } from "../../../../editors/tagged/index.ts";
import { outline } from "../../../../projectors/code/outline/index.ts";
import { tagOf } from "../knowledge.ts";
import { bytesOf, contentOf, LEGACY, type Text } from "../naive.ts";
import { rebuild } from "../rebuild.ts";
import { Misled, type Outcome, type Scene, sectionsIn } from "../scene.ts";
import { onLookAlikes } from "./look-alikes.ts";
import { type Meaning, meaningOf } from "./meaning.ts";
import { someOutput } from "./other-tools.ts";
import { changes, mayHaveSlipped, safetyOf, spansOf } from "./safety.ts";
import { Coder, Sheet, type Sighting } from "./sheet.ts";
import { describe, spell, spellPatch } from "./spell.ts";
import { type Request, someRequest, under } from "./wish.ts";

type Task = () => Promise<unknown>;

const rowsIn = (text: string): string[] => text.match(/(?<=\n\d+:).*/g) ?? [];

/** A model that edits three files by text and by line numbers. The third is missing until it creates it. */
export class PlacesConversation {
  private readonly scene: Scene;
  private readonly sheets: readonly Sheet[];
  /** The text of each line that the model has seen or written, without its indentation. */
  private readonly known = new Set([""]);
  private readonly offered = new Set<string>();
  /** The reads that are still in its context. */
  private held: ReadResult[] = [];
  /** What the calls of the running message have shown. */
  private arriving: (() => void)[] = [];

  constructor(scene: Scene) {
    const { cwd, random } = scene;
    this.scene = scene;
    this.sheets = ["a.go", "b.go", "new/c.go"].map((path) => new Sheet(cwd, path, new Coder(random)));
    for (const sheet of this.sheets.slice(0, 2)) this.overwrite(sheet, sheet.coder.file());
    const legacy = this.sheets.filter(({ live }) => LEGACY[live.encoding]);
    const encodings = Object.fromEntries(legacy.map(({ path, live }) => [path.replace(".", "*."), live.encoding]));
    scene.start({ plugins: [outline(), tagged(), patch()], encodings });
  }

  async step(): Promise<void> {
    const { random, engine } = this.scene;
    const sheet = this.sheets[random.pick([0, 0, 0, 0, 0, 0, 1, 2])]!;
    const roll = random.below(100);
    if (roll < 8 && sheet.exists) return this.overwrite(sheet, sheet.coder.change(sheet.live));
    if (roll === 8) return this.scene.reload();
    if (roll === 13) this.held = this.held.filter(() => random.chance(50));
    if (roll > 96 && sheet.live.lines.length > 0) return this.patch(sheet);
    engine.sent = this.held;
    const refused = await engine.inOneMessage(async () => {
      if (roll < 13 && sheet.exists) await this.write(sheet);
      // Every call of a message is written before any of them runs.
      const tasks = random.several(1, random.pick([1, 1, 1, 3]), (): Task => {
        if (sheet.exists && random.chance(32)) return () => (random.chance(45) ? this.read(sheet) : this.run(sheet));
        const request = someRequest(sheet, this.sheets, random);
        return () => this.edit(request).then((refusal) => refusal && (() => this.resend(request, refusal)));
      });
      const answers = [];
      for (const task of tasks) answers.push(await task());
      return tasks.length === 1 ? (answers[0] as Task | undefined) : undefined;
    });
    this.deliver();
    if (refused) await refused();
    this.deliver();
  }

  /** Returns the refusal, if there is one. */
  private async edit(request: Request): Promise<string | undefined> {
    const { scene } = this;
    const meaning = meaningOf(request);
    scene.log.push(["meant", ...spansOf(request).map((span) => describe(span, request))]);
    const outcome = await scene.edit(spell(request, scene.random));
    const { text, refused } = outcome;
    const safety = meaning && !(refused && mayHaveSlipped(request, text)) ? safetyOf(request, meaning) : undefined;
    if (safety) scene.tally.sent(safety, refused ? text : undefined);
    assert(!(refused && /no numbers|newest/.test(safety ?? "")), "a sound call was refused");
    this.check(request, meaning, outcome);
    return refused ? text : undefined;
  }

  /** Old tags must map through another editor's writes too. */
  private async patch(sheet: Sheet): Promise<void> {
    const { scene } = this;
    const { random } = scene;
    const first = random.below(sheet.live.lines.length);
    const span = { sheet, first, last: Math.min(first + random.below(3), sheet.live.lines.length - 1) };
    const sighting = { by: "rows", version: sheet.now, shown: new Set<number>() } as const;
    const request: Request = {
      sheet,
      stances: new Map([[sheet, { sighting, kind: "no tag" }]]),
      wishes: [{ targets: [sheet], side: "at", span, typed: random.several(0, 3, () => sheet.coder.word()) }],
    };
    const { input, places } = spellPatch(request, random);
    const outcome = await scene.send("apply_patch", { input }, scene.engine.edit("apply_patch", { input }));
    assert.equal(outcome.refused, places > 1, "a patch lands if and only if it fits one place");
    this.check(request, { ...meaningOf(request)!, needed: [] }, outcome);
    this.deliver();
  }

  /** Disputes an outcome, or brings the naive model up to date with it. */
  private check(request: Request, meaning: Meaning | undefined, { text, refused }: Outcome): void {
    const { scene, sheets } = this;
    if (!refused) request.sheet.path = request.renamedTo ?? request.sheet.path;
    const after = refused ? undefined : meaning?.after;
    if (!this.isOnDisk(after) || (!refused && !meaning)) {
      if (!refused && onLookAlikes(request).some((other) => this.isOnDisk(meaningOf(other)?.after))) throw new Misled();
      assert.fail(`wrong bytes; meant ${JSON.stringify([...(after?.values() ?? [])].map(contentOf))}`);
    }
    if (after) this.wrote(meaning!, this.deletedAsOffered(request));
    if (refused) for (const [, place] of text.matchAll(/(?:Send|or) "(\d+-\d+)"/g)) this.offered.add(place!);
    assert.equal(readdirSync(scene.cwd).length, sheets.filter(({ exists }) => exists).length, "a folder was left");
    const unseen = rowsIn(text).filter((row) => !this.known.has(row.trim()));
    assert(!refused || unseen.length <= 60, "a refusal printed too many lines");
    this.show(text, refused ? "refusal" : "result");
  }

  private isOnDisk(after: Meaning["after"] | undefined): boolean {
    return this.sheets.every((sheet) => {
      const text = after?.get(sheet) ?? (sheet.exists ? sheet.live : undefined);
      return sheet.onDisk() === (text && bytesOf(text)!.toString("latin1"));
    });
  }

  /** The numbers that a refusal offers for a run stand for that run, and so can be deleted unread. */
  private deletedAsOffered({ wishes, stances }: Request): string[] {
    return wishes.flatMap(({ side, span, typed }) => {
      if (side !== "at" || typed?.length !== 0 || !this.offered.has(`${span!.first + 1}-${span!.last + 1}`)) return [];
      const { sheet, first, last } = span!;
      return sheet.versions[stances.get(sheet)!.sighting.version]!.lines.slice(first, last + 1).map(({ text }) => text);
    });
  }

  private wrote({ after, needed, learnt }: Meaning, excused: readonly string[] = []): void {
    const isKnown = (text: string): boolean => this.known.has(text.trim()) || excused.includes(text);
    for (const lines of needed) assert(lines.some(isKnown), `an edit touched the unseen ${JSON.stringify(lines)}`);
    for (const [text, from] of learnt) if (isKnown(from ?? "")) this.known.add(text.trim());
    for (const [sheet, text] of after)
      if (!sheet.exists || contentOf(text) !== contentOf(sheet.live)) sheet.versions.push(text);
  }

  /** Does as a refusal says, if that is all that it asks. The call must then land, on the lines that were shown. */
  private async resend(request: Request, refusal: string): Promise<void> {
    const [problem, another] = refusal.matchAll(/(?:^Nothing written\. |\n)([\w/]+\.go)\S*: (.*)/g);
    if (
      !problem ||
      another ||
      refusal.includes("read {") ||
      !/resend this call|[rR]esend with (the|their) tag/.test(problem[2]!)
    )
      return;
    const sheet = this.sheets.find((one) => one.wasCalled(problem[1]!))!;
    const sighting = this.scene.random.pick(sheet.sightings.slice(-sectionsIn(refusal).length));
    const next = problem[2]!.includes("this call") ? request : under(sighting, sheet, request);
    const meaning = meaningOf(next);
    const again = await this.edit(next);
    this.scene.tally.resent++;
    if (!again || !meaning || !changes(meaning) || mayHaveSlipped(next, again)) return;
    if (sheet.misleadsSince(next.stances.get(sheet)!.sighting.version)) throw new Misled();
    assert.fail("a refusal's advice did not land");
  }

  private async read(sheet: Sheet): Promise<void> {
    const { random, engine } = this.scene;
    const { path, live, now: version } = sheet;
    const { length } = live.lines;
    const spans = random.several(
      0,
      length && 2,
      () => [random.below(length), 1 + random.below(random.pick([12, 12, 120]))] as const,
    );
    const args = { path, ranges: spans.map(([at, count]) => `${at + 1}+${count}`).join() };
    const answer = engine.read(args);
    const { text } = await this.scene.send("read", args, answer);
    const rows = rebuild(
      text,
      this.held.map((one) => one.text),
    );
    const isAsked = (index: number): boolean =>
      spans.length === 0 || spans.some(([at, count]) => index >= at && index < at + count);
    assert.deepEqual(
      rows.map(({ number, text }) => [number, text]),
      live.lines.flatMap(({ text }, index) => (isAsked(index) ? [[index + 1, text]] : [])),
      "a read does not give the lines that were asked for",
    );
    const those = (how = /./) => new Set(rows.flatMap(({ number, by }) => (how.test(by) ? number - 1 : [])));
    const { tag } = sheet.sightingIn(text, "read");
    assert.equal(tag, tagOf(live));
    this.arrive(sheet, { by: "read", version, tag, shown: those(), counted: those(/counted/), leftOut: those(/left/) });
    if (those(/left/).size > 0) this.scene.tally.abridged++;
    const result = await answer;
    this.arriving.push(() => this.held.push(result));
  }

  private async run(sheet: Sheet): Promise<void> {
    const { random, engine } = this.scene;
    const { command, text, sighting, texts } = someOutput(sheet, random);
    await (command ? sawShell(command, text, engine.registry) : sawGrep(".", text, engine.registry));
    this.scene.record(`another tool: ${sighting.by}`, command, text);
    this.arrive(sheet, sighting, texts);
  }

  private async write(sheet: Sheet): Promise<void> {
    const text = sheet.coder.change(sheet.live);
    if (text.encoding !== "utf-8") return;
    this.overwrite(sheet, text, "write");
    await sawWrite(sheet.path, contentOf(text), this.scene.engine.registry, new AbortController().signal);
    const shown = new Set(text.lines.keys());
    this.arrive(sheet, { by: "rows", version: sheet.now, shown, counted: shown });
    this.deliver();
  }

  private overwrite(sheet: Sheet, text: Text, operation = "outside change"): void {
    sheet.overwrite(text);
    this.scene.record(operation, sheet.path, contentOf(text));
  }

  private show(text: string, by: Sighting["by"]): void {
    for (const { path, section } of sectionsIn(text)) {
      const sheet = this.sheets.find((one) => one.wasCalled(path))!;
      const sighting = sheet.sightingIn(section, by);
      const renumbers = text.includes(`and its numbers:\n${section}`);
      // Any other refusal lets the numbers that it quotes stand for its tag.
      const quoted = by === "refusal" && !renumbers ? (text.match(/(?<="|"\d+-)\d+(?="|-\d+")/g) ?? []) : [];
      const named = new Set([...sighting.named!, ...quoted.map((number) => Number(number) - 1)]);
      this.arrive(sheet, { ...sighting, named, renumbers }, rowsIn(section));
    }
  }

  private arrive(sheet: Sheet, sighting: Sighting, texts?: readonly string[]): void {
    const { lines } = sheet.versions[sighting.version]!;
    this.arriving.push(() => {
      sheet.sightings.push(sighting);
      for (const text of texts ?? [...sighting.shown].map((at) => lines[at]!.text)) this.known.add(text.trim());
    });
  }

  private deliver(): void {
    for (const deliver of this.arriving.splice(0)) deliver();
  }
}
