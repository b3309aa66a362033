// What the model wants of a call, and how it spells that.
import type { Random } from "../random.ts";
import type { Sheet, Sighting } from "./sheet.ts";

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
}

export interface Wish {
  readonly targets: readonly Sheet[];
  readonly side?: "at" | "before" | "after";
  /** With none, `after` is after the end. */
  readonly span?: Span;
  readonly oldText?: string;
  readonly all?: boolean;
  readonly typed?: readonly string[];
  readonly carry?: "move" | "copy";
  readonly source?: Span;
  readonly indent?: number;
}

export interface Request {
  readonly sheet: Sheet;
  readonly stances: ReadonlyMap<Sheet, Stance>;
  readonly wishes: readonly Wish[];
}

const FILLER = { oldText: "", at: "", before: null, after: "", all: false, move: "", copy: null, indent: 0, paths: [] };

export function someRequest(sheet: Sheet, sheets: readonly Sheet[], random: Random): Request {
  const stances = new Map(sheets.flatMap((one) => (one.sightings.length ? [[one, someStance(one, random)]] : [])));
  const wishes = random.several(1, random.pick([1, 1, 2, 4]), () => someWish(sheet, sheets, stances, random));
  return { sheet, stances, wishes };
}

function someStance({ sightings }: Sheet, random: Random): Stance {
  const sighting = random.pick(sightings.slice(-random.pick([1, 2, 4, 10])));
  if (sighting.tag && random.chance(65)) return { sighting, tag: sighting.tag, kind: "its own tag" };
  // The model holds a tag from before a look, or that of a result after rows, which came with none.
  const at = sightings.indexOf(sighting);
  const isLook = sighting.by === "read" || sighting.by === "rows";
  const held = sightings.filter(
    ({ tag, by }, index) =>
      tag &&
      tag !== sighting.tag &&
      (index < at
        ? isLook && !sightings.slice(at).some((later) => later.tag === tag)
        : sighting.by === "rows" && by === "result"),
  );
  if (held.length === 0 || random.chance(50)) return { sighting, kind: "no tag" };
  return { sighting, tag: random.pick(held.slice(-3)).tag, kind: "another tag" };
}

/** Lines that the model can honestly mean: a number that it was given anew no longer stands for the old line. */
function someSpan(sheet: Sheet, stance: Stance | undefined, random: Random, most: number): Span | undefined {
  if (!stance) return undefined;
  const { sighting, kind } = stance;
  const { length } = sheet.versions[sighting.version]!.lines;
  const counts = kind === "its own tag" && random.chance(20);
  const numbers = counts ? Array.from({ length }, (_, index) => index) : [...sighting.shown];
  if (numbers.length === 0) return undefined;
  const first = random.pick(numbers);
  const last = random.pick(numbers.filter((index) => index >= first && index < first + most));
  const later = sheet.sightings
    .slice(sheet.sightings.indexOf(sighting) + 1)
    .filter(({ by }) => kind === "another tag" || by === "read" || by === "rows");
  const isRenewed = [first, last].every((index) =>
    later.some(({ shown, named }) => shown.has(index) || named?.has(index)),
  );
  return kind !== "its own tag" && isRenewed ? undefined : { sheet, first, last };
}

function someWish(own: Sheet, sheets: readonly Sheet[], stances: Request["stances"], random: Random): Wish {
  const sheet = random.chance(88) ? own : random.pick(sheets);
  const targets = [sheet];
  const spanIn = (one: Sheet, most = random.pick([1, 3, 9])) => someSpan(one, stances.get(one), random, most);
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
    return {
      targets: all && !within && random.chance(40) ? sheets.filter(({ exists }) => exists) : targets,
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

export function spell({ sheet, stances, wishes }: Request, random: Random): object {
  const digits = random.pick([16, 16, 8, 6]);
  const tagFor = (one: Sheet): string | undefined => stances.get(one)?.tag?.slice(0, digits);
  const nameOf = (one: Sheet): string => (one === sheet || !tagFor(one) ? one.path : `${one.path}#${tagFor(one)}`);
  const numbers = ({ first, last }: Span): string => (first === last ? `${first + 1}` : `${first + 1}-${last + 1}`);
  const edits = wishes.map(({ targets, side, span, oldText, all, typed, carry, source, indent }) => {
    const ending = oldText === undefined && typed?.length && (typed.at(-1) === "" || random.chance(50)) ? "\n" : "";
    const place = span ? numbers(span) : "end";
    return {
      ...(random.chance(15) && { ...FILLER, ...(!typed && { newText: random.pick(["", null]) }) }),
      ...(targets.some((one) => one !== sheet) && { paths: targets.map(nameOf) }),
      ...(side && { [side]: Number(place) && random.chance(10) ? Number(place) : place }),
      ...(oldText && { oldText }),
      ...(all && { all }),
      ...(typed && { newText: typed.join("\n") + ending }),
      ...(carry && { [carry]: (source!.sheet === targets[0] ? "" : `${nameOf(source!.sheet)}:`) + numbers(source!) }),
      ...(indent && { indent }),
    };
  });
  return { path: sheet.path, tag: tagFor(sheet), edits };
}
