// What the model wants of a call.
import { tagOf } from "../knowledge.ts";
import type { Random } from "../random.ts";
import { gave, numberIn, type Sheet, type Sighting } from "./sheet.ts";

/** Where the model takes one file's numbers from, and the tag that it sends with them. */
export interface Stance {
  readonly sighting: Sighting;
  readonly tag?: string;
  readonly kind: "its own tag" | "no tag" | "another tag";
}

/** Indexes into the version that the sheet's stance is on. */
export interface Span {
  readonly sheet: Sheet;
  readonly first: number;
  readonly last: number;
  /** What the model sends in place of numbers: the text of the line, or of each end of a run. */
  readonly texts?: readonly string[];
}

export interface Wish {
  readonly targets: readonly Sheet[];
  readonly side?: "at" | "before" | "after";
  /** With none, `after` is after the end. */
  readonly span?: Span;
  readonly oldText?: string;
  readonly all?: boolean;
  /** `all` as other agents mean it, inside words too. */
  readonly anywhere?: boolean;
  /** The targets are sent as a glob. */
  readonly glob?: boolean;
  readonly typed?: readonly string[];
  readonly carry?: "move" | "copy";
  readonly source?: Span;
  readonly indent?: number;
}

export interface Request {
  readonly sheet: Sheet;
  readonly stances: ReadonlyMap<Sheet, Stance>;
  readonly wishes: readonly Wish[];
  readonly renamedTo?: string;
}

export function someRequest(sheet: Sheet, sheets: readonly Sheet[], random: Random): Request {
  const stances = new Map(sheets.flatMap((one) => (one.sightings.length ? [[one, someStance(one, random)]] : [])));
  const wishes = random.several(1, random.pick([1, 1, 2, 4]), () => someWish(sheet, sheets, stances, random));
  const renamedTo = sheet.exists && random.chance(3) ? sheet.path.replace(/\d*\./, `${random.below(1e9)}.`) : undefined;
  return { sheet, stances, wishes, renamedTo };
}

/** The same numbers, sent with the tag of a sighting and meant as it has them. */
export function under(sighting: Sighting, sheet: Sheet, request: Request): Request {
  const indexOf = (index: number): number => numberIn(request.stances.get(sheet)!.sighting, index) - 1;
  const asSent = (span: Span | undefined): Span | undefined =>
    span?.sheet === sheet && !span.texts ? { sheet, first: indexOf(span.first), last: indexOf(span.last) } : span;
  return {
    ...request,
    stances: new Map(request.stances).set(sheet, { sighting, tag: sighting.tag, kind: "its own tag" }),
    wishes: request.wishes.map((wish) => ({ ...wish, span: asSent(wish.span), source: asSent(wish.source) })),
  };
}

function someStance({ sightings }: Sheet, random: Random): Stance {
  const sighting = random.pick(sightings.slice(-random.pick([1, 2, 4, 10])));
  if (sighting.tag && random.chance(65)) return { sighting, tag: sighting.tag, kind: "its own tag" };
  const since = sightings.slice(sightings.indexOf(sighting));
  // A tag that was handed out both before and since would be taken for the newer.
  const held = sightings.filter(
    (one) => one.tag && one.tag !== sighting.tag && (since.includes(one) || !since.some(({ tag }) => tag === one.tag)),
  );
  if (held.length === 0 || random.chance(50)) return { sighting, kind: "no tag" };
  return { sighting, tag: random.pick(held.slice(-random.pick([1, 3, 6]))).tag, kind: "another tag" };
}

function someSpan(sheet: Sheet, stance: Stance | undefined, random: Random, most: number): Span | undefined {
  if (!stance) return undefined;
  const { sighting, kind } = stance;
  const { lines } = sheet.versions[sighting.version]!;
  const counts = kind === "its own tag" && random.chance(20);
  const numbers = counts ? [...lines.keys()] : [...sighting.shown];
  if (numbers.length === 0) return undefined;
  const first = random.pick(numbers);
  const last = random.pick(numbers.filter((index) => index >= first && index < first + most));
  const texts = [...new Set([first, last])].map((index) => lines[index]!.text.trim());
  // Closers have a conversation of their own.
  if (random.chance(15) && !texts.includes("") && texts[1] !== "}")
    return { sheet, first, last, texts: texts.map((text) => (random.chance(25) ? text.slice(-12).trim() : text)) };
  return canMean({ sheet, first, last }, stance) ? { sheet, first, last } : undefined;
}

/** Whether the model can honestly mean these lines by their numbers. One that was given anew stands for the new line. */
function canMean({ sheet, first, last }: Span, { sighting, kind, tag }: Stance): boolean {
  if (kind === "its own tag") return true;
  const { sightings, versions } = sheet;
  const [ends, { by, version }] = [[first, last], sighting];
  const later = sightings.slice(sightings.indexOf(sighting) + 1);
  const areGiven = (among: readonly Sighting[]): boolean[] =>
    ends.map((index) => among.some((one) => gave(one, numberIn(sighting, index))));
  if (by === "pipe") return !areGiven(later).includes(true);
  if (kind === "no tag") return areGiven(later.filter(({ by }) => /read|rows|pipe/.test(by))).includes(false);

  if (ends.some((index) => sighting.leftOut?.has(index)) || !areGiven(later).includes(false)) return false;
  const tagged = sightings.filter((one) => tagOf(versions[one.version]!) === tag);
  // A result does not take a number away from an older tag that gave it.
  if ((by === "result" || by === "refusal") && !sighting.renumbers && areGiven(tagged).includes(true)) return false;
  // A model that had a tag for a line, and has since edited it away, does not mean it.
  return !sighting.tag || ends.every((index) => !sheet.wasEditedAway(index, version));
}

function someWish(own: Sheet, sheets: readonly Sheet[], stances: Request["stances"], random: Random): Wish {
  const sheet = random.chance(88) ? own : random.pick(sheets);
  const targets = [sheet];
  const spanIn = (one: Sheet, most = random.pick([1, 1, 3, 3, 9, 9, 90])) =>
    someSpan(one, stances.get(one), random, most);
  const typed = sheet.coder.lines(random.chance(15) ? 0 : 1, 3);
  const side = random.pick(["before", "after"] as const);
  const span = spanIn(sheet);
  const wordsIn = (within: Span | undefined): string[] =>
    sheet.versions[stances.get(sheet)?.sighting.version ?? sheet.now]!.lines.slice(
      within?.first,
      within && within.last + 1,
    ).flatMap(({ text }) => text.match(/w\d+_|\bx\b/g) ?? []);
  const roll = random.below(100);

  if (roll < 28) {
    const within = roll < 16 && span && wordsIn(span).length > 0 ? span : undefined;
    const oldText = random.pick(wordsIn(within)) ?? "x";
    const all = random.chance(oldText === "x" ? 60 : 10);
    const everywhere = !within && random.chance(all ? 40 : 10);
    const glob = everywhere && random.chance(60);
    return {
      targets: everywhere ? sheets.filter(({ exists }) => glob || exists) : targets,
      glob,
      anywhere: all && random.chance(20),
      ...(within && { side: "at", span: within }),
      oldText,
      all,
      typed: random.several(1, random.pick([1, 1, 2]), () => sheet.coder.word() + random.pick(["", " x"])),
    };
  }
  if (roll < 50 && span) return { targets, side: "at", span, typed };
  if (roll < 60 && span) return { targets, side: "at", span, indent: random.pick([1, 1, 2, -1]) };
  const line = random.chance(88) ? spanIn(sheet, 1) : undefined;
  const place = line ? { side, span: line } : { side: "after" as const };
  const source = roll < 82 ? spanIn(random.chance(75) ? sheet : random.pick(sheets)) : undefined;
  if (!source) return { targets, ...place, typed: typed.length > 0 ? typed : [""] };
  return {
    targets,
    ...(span && random.chance(15) ? { side: "at", span } : place),
    carry: random.pick(["move", "move", "copy"] as const),
    source,
    indent: random.pick([0, 0, 0, 1, -1]),
  };
}
