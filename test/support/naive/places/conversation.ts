import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { sawGrep, sawShell, sawWrite } from "../../../../core/watch/other-tools.ts";
import { tagged } from "../../../../editors/tagged/index.ts";
import { outline } from "../../../../projectors/code/outline/index.ts";
import { bytesOf, contentOf, LEGACY, type Text } from "../naive.ts";
import { Misled, type Scene, sectionsIn } from "../scene.ts";
import { type Meaning, meaningOf } from "./meaning.ts";
import { Coder, Sheet, type Sighting } from "./sheet.ts";
import { type Request, someRequest, spell } from "./wish.ts";

type Task = () => Promise<unknown>;

/** A model that edits three files by text and by line numbers. The third is missing until it creates it. */
export class PlacesConversation {
  private readonly scene: Scene;
  private readonly sheets: readonly Sheet[];
  /** The text of each line that the model has seen or written, without its indentation. */
  private readonly known = new Set([""]);
  /** What the calls of the running message have shown. */
  private arriving: (() => void)[] = [];

  constructor(scene: Scene) {
    const { cwd, random } = scene;
    this.scene = scene;
    this.sheets = ["a.go", "b.go", "new/c.go"].map((path) => new Sheet(cwd, path, new Coder(random)));
    for (const sheet of this.sheets.slice(0, 2)) this.overwrite(sheet, sheet.coder.file());
    const legacy = this.sheets.filter(({ live }) => LEGACY[live.encoding]);
    const encodings = Object.fromEntries(legacy.map(({ path, live }) => [path, live.encoding]));
    scene.start({ plugins: [outline(), tagged()], encodings });
  }

  async step(): Promise<void> {
    const { random, engine } = this.scene;
    const sheet = this.sheets[random.pick([0, 0, 0, 0, 0, 0, 1, 2])]!;
    const roll = random.below(100);
    if (roll < 8 && sheet.exists) return this.overwrite(sheet, sheet.coder.change(sheet.live));
    if (roll === 8) return this.scene.reload();
    const refused = await engine.inOneMessage(async () => {
      if (roll < 13 && sheet.exists) await this.write(sheet);
      // Every call of a message is written before any of them runs.
      const tasks = random.several(1, random.pick([1, 1, 1, 3]), (): Task => {
        if (sheet.exists && random.chance(28)) return () => (random.chance(50) ? this.read(sheet) : this.grep(sheet));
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
    const { scene, sheets } = this;
    const meaning = meaningOf(request);
    const { text, refused } = await scene.edit(spell(request, scene.random));
    const safety = meaning && safetyOf(request, meaning);
    if (safety) scene.tally.sent(safety, refused ? text : undefined);
    assert(!(refused && /no numbers|newest/.test(safety ?? "")), "a sound call was refused");

    const after = refused ? undefined : meaning?.after;
    const isRight = (sheet: Sheet): boolean =>
      sheet.onDisk() ===
      (after?.has(sheet) || sheet.exists ? bytesOf(after?.get(sheet) ?? sheet.live)!.toString("latin1") : undefined);
    if (!sheets.every(isRight) || (!refused && !meaning)) {
      const misled = spansOf(request).some(({ sheet }) =>
        sheet.misleadsSince(request.stances.get(sheet)!.sighting.version),
      );
      if (!refused && misled) throw new Misled();
      assert.fail(`wrong bytes; meant ${JSON.stringify([...(after?.values() ?? [])].map(contentOf))}`);
    }
    if (after) this.wrote(meaning!);
    assert.equal(readdirSync(scene.cwd).length, sheets.filter(({ exists }) => exists).length, "a folder was left");
    this.show(text, refused ? "refusal" : "result");
    return refused ? text : undefined;
  }

  private wrote({ after, needed, learnt }: Meaning): void {
    const isKnown = (text: string): boolean => this.known.has(text.trim());
    for (const lines of needed) assert(lines.some(isKnown), `an edit touched the unseen ${JSON.stringify(lines)}`);
    for (const [text, from] of learnt) if (isKnown(from ?? "")) this.known.add(text.trim());
    for (const [sheet, text] of after)
      if (!sheet.exists || contentOf(text) !== contentOf(sheet.live)) sheet.versions.push(text);
  }

  /** Does as a refusal says, if that is all that it asks. The call must then land, on the lines that were shown. */
  private async resend(request: Request, refusal: string): Promise<void> {
    const [problem, another] = refusal.matchAll(/(?:^Nothing written\. |\n)([\w/]+\.go)\S*: (.*)/g);
    if (!problem || another || !/resend this call|[rR]esend with (the|their) tag/.test(problem[2]!)) return;
    const sheet = this.sheets.find(({ path }) => path === problem[1])!;
    const sighting = this.scene.random.pick(sheet.sightings.slice(-sectionsIn(refusal).length));
    const stance = { sighting, tag: sighting.tag, kind: "its own tag" } as const;
    const stances = problem[2]!.includes("this call") ? request.stances : new Map(request.stances).set(sheet, stance);
    const next = { ...request, stances };
    const meaning = meaningOf(next);
    const again = await this.edit(next);
    this.scene.tally.resent++;
    if (!again || !meaning || !changes(meaning)) return;
    if (sheet.misleadsSince(stances.get(sheet)!.sighting.version)) throw new Misled();
    assert.fail("a refusal's advice did not land");
  }

  private async read({ path, live }: Sheet): Promise<void> {
    const { random } = this.scene;
    const ranges = random.several(0, 2, () => `${1 + random.below(live.lines.length)}+${1 + random.below(12)}`);
    this.show(await this.scene.read({ path, ranges: live.lines.length > 0 ? ranges.join() : "" }), "read");
  }

  private async grep(sheet: Sheet): Promise<void> {
    const { random, engine } = this.scene;
    const { path, live, now } = sheet;
    const [start, dense] = [random.below(live.lines.length), random.chance(50)];
    const picked = [...live.lines.keys()].filter((at) => (dense ? at >= start && at < start + 12 : random.chance(25)));
    // Behind `tail`, the numbers are not the file's.
    const skipped = random.chance(15) && picked[0]! > 0 ? 1 : 0;
    const rows = (format: (number: number, text: string) => string): string =>
      picked.map((at) => `${format(at + 1 - skipped, live.lines[at]!.text)}\n`).join("");
    const shell = (command: string, output: string) => sawShell(command, output, engine.registry);
    const tools = [
      () =>
        shell(
          `${skipped ? `tail -n +2 ${path} | grep -n .` : `grep -n . ${path}`}`,
          rows((at, text) => `${at}:${text}`),
        ),
      () =>
        shell(
          "grep -rn -C1 . .",
          rows((at, text) => `./${path}-${at}-${text}`),
        ),
      () =>
        shell(
          `cat -n ${path} | grep .`,
          rows((at, text) => `${String(at).padStart(6)}\t${text}`),
        ),
      () =>
        sawGrep(
          ".",
          rows((at, text) => `${path}:${at}: ${text}`),
          engine.registry,
        ),
    ];
    await tools[skipped ? 0 : random.below(tools.length)]!();
    this.scene.record(
      skipped ? "rows from a pipe" : "rows",
      path,
      rows((at, text) => `${at}:${text}`),
    );
    const agrees = picked.every((at) => live.lines[at - skipped]!.text === live.lines[at]!.text);
    if (agrees) this.arrive(sheet, { by: "rows", version: now, shown: new Set(picked.map((at) => at - skipped)) });
  }

  private async write(sheet: Sheet): Promise<void> {
    const text = sheet.coder.change(sheet.live);
    if (text.encoding !== "utf-8") return;
    this.overwrite(sheet, text, "write");
    await sawWrite(sheet.path, contentOf(text), this.scene.engine.registry, new AbortController().signal);
    this.arrive(sheet, { by: "rows", version: sheet.now, shown: new Set(text.lines.keys()) });
    this.deliver();
  }

  private overwrite(sheet: Sheet, text: Text, operation = "outside change"): void {
    sheet.overwrite(text);
    this.scene.record(operation, sheet.path, contentOf(text));
  }

  private show(text: string, by: Sighting["by"]): void {
    for (const { path, section } of sectionsIn(text)) {
      const sheet = this.sheets.find((one) => one.path === path)!;
      this.arrive(sheet, sheet.sightingIn(section, by), section.match(/(?<=\n\d+:).*/g) ?? []);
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

const spansOf = ({ wishes }: Request) => wishes.flatMap(({ span, source }) => [span ?? [], source ?? []].flat());

function changes({ after }: Meaning): boolean {
  return [...after].some(([sheet, text]) => !sheet.exists || contentOf(text) !== contentOf(sheet.live));
}

/** The kind of a call whose lines were all shown and are still there, side by side. Undefined for any other. */
function safetyOf(request: Request, meaning: Meaning): string | undefined {
  const kinds = spansOf(request).map(({ sheet, first, last }) => {
    const { sighting, kind } = request.stances.get(sheet)!;
    const { version, shown } = sighting;
    const start = sheet.follow(first, version)!;
    const isIntact = sheet.versions[version]!.lines.slice(first, last + 1).every(
      ({ id, text }, offset) =>
        shown.has(first + offset) &&
        sheet.live.lines[start + offset]?.id === id &&
        sheet.live.lines[start + offset]!.text === text,
    );
    if (!isIntact || kind === "another tag" || (kind === "no tag" && start !== first)) return undefined;
    const isNewest = sighting === sheet.sightings.at(-1) && (sighting.tag ? kind !== "no tag" : true);
    if (version === sheet.now) return isNewest ? "1 the newest numbers" : `2 ${kind}, no change since`;
    return [...sheet.foreign].some((at) => at > version) ? `4 ${kind}, outside changes` : `3 ${kind}, own edits`;
  });
  return kinds.includes(undefined) || !changes(meaning) ? undefined : (kinds.sort().at(-1) ?? "0 no numbers");
}
