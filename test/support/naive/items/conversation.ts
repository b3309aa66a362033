import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Projector } from "../../../../core/api.ts";
import { tagged } from "../../../../editors/tagged/index.ts";
import { outline } from "../../../../projectors/code/outline/index.ts";
import { notebook } from "../../../../projectors/notebook/index.ts";
import project from "../../../../projectors/notebook/project.ts";
import { Misled, type Scene, sectionsIn } from "../scene.ts";
import { type Format, type Item, NOTEBOOK, someSource } from "./shelf.ts";

/** One time that the model was given the numbers of some cells, each with the name of the cell that had it. */
interface Sighting {
  readonly tag: string;
  readonly isLook: boolean;
  readonly names: ReadonlyMap<number, string>;
  /** Whether the file has been changed from outside since. */
  disturbed?: boolean;
}

interface Shelf {
  readonly path: string;
  items: Item[];
  readonly sightings: Sighting[];
}

/** A child process for each read would take most of the time. */
const notebookInProcess = (): Projector => ({ ...notebook(), project: (input) => project(input as never) });

/** A model that edits declarations by name, or a notebook's cells by id and by number. */
export class ItemsConversation {
  private readonly scene: Scene;
  private readonly format: Format;
  private readonly ending: string;
  private readonly shelves: readonly Shelf[];
  /** The text of each item that the model may have seen whole. */
  private readonly known = new Set<string>();
  private made = 0;

  constructor(scene: Scene) {
    const { random } = scene;
    this.scene = scene;
    this.format = random.chance(60) ? NOTEBOOK : someSource(random);
    this.ending = random.pick(["\n", "\r\n"]);
    this.shelves = (this.format === NOTEBOOK ? ["a"] : ["a", "b"]).map((name) => ({
      path: `${name}.${this.format.extension}`,
      items: random.several(3, 7, () => this.item()),
      sightings: [],
    }));
    for (const shelf of this.shelves) this.save(shelf);
    scene.start({ plugins: [tagged(), outline(), notebookInProcess()] });
  }

  async step(): Promise<void> {
    const { random } = this.scene;
    const shelf = random.pick(this.shelves);
    const roll = random.below(100);
    if (roll < 20) return this.read(shelf);
    if (roll > 26) return this.edit(shelf);
    shelf.items.splice(random.below(shelf.items.length), shelf.items.length > 3 ? random.below(2) : 0, this.item());
    for (const sighting of shelf.sightings) sighting.disturbed = true;
    this.save(shelf);
  }

  private async read(shelf: Shelf): Promise<void> {
    const { random } = this.scene;
    const at = random.below(shelf.items.length);
    const selector = this.format === NOTEBOOK ? `cell=${at + 1}` : `symbol=${shelf.items[at]!.name}`;
    const isWhole = random.chance(50);
    this.show(await this.scene.read({ path: shelf.path, ...(!isWhole && { selector }) }), true);
  }

  private async edit(shelf: Shelf): Promise<void> {
    const { format, scene } = this;
    const { random } = scene;
    const sighting = random.chance(75) ? random.pick(shelf.sightings.slice(-random.pick([1, 2, 5]))) : undefined;
    const tag = sighting && random.chance(60) ? sighting.tag : undefined;
    const origin = random.chance(70) ? shelf : random.pick(this.shelves);
    const [[place, name], [source, carried]] = [
      this.somePlace(shelf, sighting, tag),
      this.somePlace(origin, sighting, tag),
    ];
    const [target, cargo] = [
      shelf.items.find((one) => one.name === name),
      origin.items.find((one) => one.name === carried),
    ];
    const side = random.pick(["before", "after"]);
    const fresh = { ...this.item(), ran: false };
    const isCell = format === NOTEBOOK;
    const beside = (item: Item) => (one: Item) => (one !== target ? one : side === "after" ? [one, item] : [item, one]);
    const instead = (items: Item[]) => (one: Item) => (one === target ? items : one);
    const reworded = (one: Item): Item => ({ ...one, value: fresh.value, ran: one.ran && one.value === fresh.value });
    const oldText = target?.value ?? "data";
    const forms: [edit: object, change: (one: Item) => Item | Item[]][] = [
      [{ at: place, newText: format.textOf(fresh) }, instead([isCell && target ? reworded(target) : fresh])],
      [{ at: place, oldText, newText: fresh.value }, instead(target ? [reworded(target)] : [])],
      [{ oldText, newText: fresh.value, all: true }, (one) => (one.value === oldText ? reworded(one) : one)],
      [{ [side]: place, move: (origin === shelf ? "" : `${origin.path}:`) + source }, beside(cargo!)],
    ];
    if (shelf.items.length > 3) forms.push([{ at: place, newText: "" }, instead([])]);
    if (isCell) forms.push([{ [side]: place, newText: format.textOf(fresh) }, beside(fresh)]);
    const [edit, change] = random.pick(forms);
    const [moves, sweeps] = ["move" in edit, "all" in edit];
    if (moves && origin !== shelf && origin.items.length <= 3) return;

    const { text, refused } = await scene.edit({ path: shelf.path, tag, edits: [edit] });
    const usesNumbers = !sweeps && /=/.test(place + (moves ? source : ""));
    const isMeant = sweeps || (target && (!moves || (cargo && cargo !== target)));
    const before = this.shelves.map(({ items }) => items);
    if (!refused && isMeant) {
      if (moves) origin.items = origin.items.filter((one) => one !== cargo);
      shelf.items = shelf.items.flatMap(change);
      // The product picks the id of a new cell.
      const added =
        isCell && shelf.items.includes(fresh) && JSON.parse(this.onDisk(shelf)).cells[shelf.items.indexOf(fresh)];
      if (added) fresh.name = added.id;
    }
    if (!this.shelves.every((one) => this.onDisk(one) === this.contentOf(one)) || (!refused && !isMeant)) {
      const hasTwins = new Set(before[0]!.map(({ value }) => value)).size < before[0]!.length || !target || !cargo;
      if (usesNumbers && sighting!.disturbed && hasTwins) throw new Misled();
      assert.fail(`wrong bytes; meant ${JSON.stringify(this.shelves.map(({ items }) => items))}`);
    }
    const replaces = Object.keys(edit).join() === "at,newText" && !Object.values(edit).includes("");
    if (replaces && !refused) assert(this.known.has(format.textOf(target!)), "an unseen item was replaced");
    const isExcused = usesNumbers || !isMeant || /changes nothing/.test(text) || (replaces && /not seen/.test(text));
    assert(!refused || isExcused || (sweeps && !target), "a sound call was refused");
    this.show(text, false);
    if (refused) return;
    // What the model wrote it knows, and so too what it knew but for a word that it changed.
    for (const one of shelf.items) if (one.value === fresh.value) this.known.add(format.textOf(one));
  }

  /** A place, and the name of the item that the model means by it. */
  private somePlace(shelf: Shelf, sighting: Sighting | undefined, tag: string | undefined): [string, string] {
    const { random } = this.scene;
    const later = shelf.sightings.slice(shelf.sightings.indexOf(sighting!) + 1);
    const held = [...(sighting?.names ?? [])].filter(
      ([number]) => !later.some((one) => one.names.has(number) && (tag ? one.tag === tag : one.isLook)),
    );
    const { name } = random.pick(shelf.items);
    if (held.length === 0 || random.chance(20)) return [name, name];
    const [number, meant] = random.pick(held);
    return [`cell=${number}`, meant];
  }

  private show(text: string, isLook: boolean): void {
    for (const { path, section } of sectionsIn(text)) {
      const { items, sightings } = this.shelves.find((one) => one.path === path)!;
      const numbers = [...section.matchAll(/^\W*cell[= ](\d+)/gim)].map((match) => Number(match[1]));
      const names = new Map(numbers.map((number) => [number, items[number - 1]!.name]));
      sightings.push({ tag: /#(\w+)\]/.exec(section)![1]!, isLook, names });
      for (const item of items) if (section.includes(item.value)) this.known.add(this.format.textOf(item));
    }
  }

  /** `data` is also a key in a notebook's JSON. */
  private item(): { name: string; value: string; ran: boolean } {
    const { random } = this.scene;
    const name = random.chance(20) ? `L${++this.made}` : `item${++this.made}`;
    return { name, value: random.chance(30) ? "data" : `v${this.made}_`, ran: true };
  }

  private contentOf({ items }: Shelf): string {
    return this.format.contentOf(items).replaceAll("\n", this.ending);
  }

  private onDisk({ path }: Shelf): string {
    return readFileSync(join(this.scene.cwd, path), "utf8");
  }

  private save(shelf: Shelf): void {
    writeFileSync(join(this.scene.cwd, shelf.path), this.contentOf(shelf));
    this.scene.record("outside change", shelf.path, shelf.items);
  }
}
