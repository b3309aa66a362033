// A name with an index, such as `steps[2]`, means an item only in one version of a file, as a line number does.
import type { EditContext, Named, OutlineEntry, Piece, TextFile } from "../../../../core/api.ts";
import { covers, touching } from "../../../../core/editing.ts";
import { hasSeenText } from "../../seen/coverage.ts";
import { isUnshifted } from "../../seen/follow.ts";
import type { KnownFile } from "../../seen/known-file.ts";
import { isInsertion } from "../../seen/numbered-place.ts";
import { knownPrints } from "../../seen/pieces.ts";
import { fingerprint } from "../../seen/records.ts";
import type { Showing, Transition, Version } from "../../seen/timeline.ts";
import type { Verdict } from "../../seen/verdicts.ts";
import type { Reference } from "../tasks.ts";
import { entriesOf, headOf, textOf } from "./entries.ts";
import { followEntry, type Outlined } from "./follow-entry.ts";

/** Each costs a parse. Past this many, only the versions that were read are looked at. */
const MAX_VERSIONS = 12;

/** What a name meant in one version, and what that is in the live file, if it survives. */
interface Meaning {
  readonly was?: Named;
  readonly now?: Named;
  /** It was seen in that version, and has not changed. */
  readonly isSeen?: boolean;
}

/** The indexed names and the spans of one file under one tag. */
export class Items {
  private readonly known: KnownFile;
  private readonly tagged: Version | undefined;
  private readonly context: EditContext;
  private readonly files = new Map<string, TextFile | undefined>();
  private readonly meant: Named[] = [];
  private readonly unseen: Named[] = [];
  private doubtful: string | undefined;

  constructor(known: KnownFile, tagged: Version | undefined, context: EditContext) {
    this.known = known;
    this.tagged = tagged;
    this.context = context;
  }

  get hasPositions(): boolean {
    return this.meant.length > 0;
  }

  /** Why the references so far are refused, if they are. It shows them all, as a new tag renumbers them all. */
  get verdict(): Verdict | undefined {
    if (this.doubtful) return { code: "moved-pieces", label: this.doubtful, pieces: this.piecesOf(this.meant) };
    return this.unseen.length > 0 ? { code: "unseen-pieces", pieces: this.piecesOf(this.unseen) } : undefined;
  }

  /** The place that a reference has in the live file, or undefined if that is in doubt. */
  async placeOf({ label, place, use, oldText }: Reference): Promise<string | undefined> {
    const { known, tagged } = this;
    if (!/\d/.test(place) || known.file.missing) return place;
    const live = await this.find(place, known.live);
    if (live ? !live.item : !(await this.mayHaveHeld(place))) return place;
    const own = tagged ? await this.meaningIn(tagged, place, live) : { was: live, now: live };
    const { others, isGiven } = await this.otherMeanings(place, live);
    if (!live && ![own, ...others].some(({ was }) => was?.item)) return place;

    const holds = ({ now }: Meaning): boolean => !now || textOf(now, known.file.document).includes(oldText!);
    const all = [own, ...others];
    const possible = oldText !== undefined && all.some((one) => one.now && holds(one)) ? all.filter(holds) : all;
    const [{ now }] = possible as [Meaning];
    this.meant.push(...[live, ...possible.map((one) => one.now)].flatMap((named) => named ?? []));
    if (!now || possible.some((other) => other.now?.place !== now.place)) {
      // With no item to show, the error from `locate` explains more.
      if (this.meant.length === 0) return place;
      this.doubtful ??= label;
      return undefined;
    }
    const mustBeSeen =
      use !== "search" &&
      use !== "copy" &&
      !((isInsertion(use) || use === "carry") && isGiven) &&
      !possible.some(({ isSeen }) => isSeen);
    if (mustBeSeen) await this.requireSeen(now);
    return now.place;
  }

  /** The ends of a run are not followed, since other items may have come between them. */
  async admitsRun(reference: Reference, ends: readonly string[]): Promise<boolean> {
    for (const end of ends) {
      const place = await this.placeOf({ ...reference, place: end, use: "copy", oldText: undefined });
      if (place !== end && place !== (await this.find(end, this.known.live))?.place) this.doubtful ??= reference.label;
    }
    return ends.length === 0 || this.doubtful === undefined;
  }

  async requireSeen(named: Named): Promise<void> {
    const { known } = this;
    const { showings } = known.timeline;
    const text = textOf(named, known.file.document);
    if (knownPrints(known.timeline).has(fingerprint(text)) || hasSeenText(named.lines, known)) return;
    for (const { digest, pieces = {} } of showings.filter(({ pieces }) => pieces).slice(-MAX_VERSIONS)) {
      for (const name of Object.keys(pieces).filter((name) => named.place.startsWith(name))) {
        const holder = await this.find(name, known.timeline.versions.get(digest)!);
        if (holder && textOf(holder, known.document(digest)!).includes(text)) return;
      }
    }
    this.unseen.push(named);
  }

  /** Whether a place that names nothing now could have named an item. Mostly it is the text of a line. */
  private async mayHaveHeld(place: string): Promise<boolean> {
    const outline = await this.context.outline(this.known.file).catch(() => undefined);
    return /#\d+$/.test(place) || (outline?.entries.some(({ element }) => element) ?? false);
  }

  /** From the other versions that showed this index, back to the last read of it or to the tag's own showing. */
  private async otherMeanings(
    place: string,
    live: Named | undefined,
  ): Promise<{ others: Meaning[]; isGiven: boolean }> {
    const { known, tagged } = this;
    const meanings = new Map<string, Meaning>();
    const others = new Set<Meaning>();
    let isOlder = false;
    for (const showing of known.timeline.showings.toReversed()) {
      const { digest, isRequested } = showing;
      const isOwn = digest === tagged?.digest;
      isOlder ||= isOwn && showing.by !== "refusal";
      if (!isOwn && !isRequested && (tagged || meanings.size >= MAX_VERSIONS)) continue;
      if (!meanings.has(digest))
        meanings.set(digest, await this.meaningIn(known.timeline.versions.get(digest)!, place, live));
      const meaning = meanings.get(digest)!;
      // If a version's text is no longer in memory, assume that any showing of it gave this index.
      if (meaning.was ? !gives(showing, meaning.was, isOwn) : known.document(digest)) continue;
      // Under a later tag, an item that is gone cannot be the one meant.
      if (!isOwn && (!isOlder || meaning.now || !meaning.was)) others.add(meaning);
      if (isOwn || isRequested) return { others: [...others], isGiven: true };
    }
    return { others: [...others], isGiven: others.size > 0 };
  }

  private async meaningIn(version: Version, place: string, live: Named | undefined): Promise<Meaning> {
    const { known } = this;
    const route = known.route(version);
    const isSteady = live?.item && !live.item.span && route.every(({ hunks }) => hunks);
    if (route.length === 0 || (isSteady && isUnshifted([1, live.lines[1]], version, known)))
      return { was: live, now: live };
    const [file, was] = [this.fileOf(version), await this.find(place, version)];
    if (!file || !was) return {};
    const [before, after] = [await this.outlined(file), await this.outlined(known.file)];
    const entry = before.entries.find((entry) => entry.place === was.place);
    if (entry) {
      const followed = followEntry(entry, before, after, route) ?? (await this.followStepwise(entry, before, route));
      const now = followed && (await this.find(followed.place, known.live));
      const isSame = now !== undefined && textOf(now, after.document) === textOf(was, before.document);
      return { was, now, isSeen: isSame && covers(version.seen, ...was.lines) };
    }
    // The outline of a long file leaves out short items. One that is like no other is known by its text.
    const text = textOf(was.item ?? was, file.document);
    const isSole = file.document.text.indexOf(text) === file.document.text.lastIndexOf(text);
    return { was, now: live && isSole && text === textOf(live.item ?? live, after.document) ? live : undefined };
  }

  /** An item that was both moved and changed is followed write by write, as each keeps its place or its text. */
  private async followStepwise(
    entry: OutlineEntry,
    start: Outlined,
    route: readonly Transition[],
  ): Promise<OutlineEntry | undefined> {
    if (route.length < 2 || route.length > MAX_VERSIONS) return undefined;
    let [followed, from]: [OutlineEntry | undefined, Outlined] = [entry, start];
    for (const step of route) {
      const file = this.fileOf({ digest: step.to });
      if (!file || !followed) return undefined;
      const to = await this.outlined(file);
      [followed, from] = [followEntry(followed, from, to, [step]), to];
    }
    return followed;
  }

  private async outlined(file: TextFile): Promise<Outlined> {
    return { document: file.document, entries: await entriesOf(file, this.context) };
  }

  async find(place: string, version: Version): Promise<Named | undefined> {
    const file = this.fileOf(version);
    const located = file && (await this.context.locate(place, file).catch(() => undefined));
    return located && "named" in located ? located.named : undefined;
  }

  private fileOf({ digest }: Pick<Version, "digest">): TextFile | undefined {
    const { file } = this.known;
    if (digest === file.digest) return file;
    const document = this.known.document(digest);
    if (!this.files.has(digest)) this.files.set(digest, document && { ...file, document });
    return this.files.get(digest);
  }

  private piecesOf(all: readonly Named[]): Piece[] {
    const sorted = all.toSorted((a, b) => a.lines[0] - b.lines[0] || (a.span?.[0] ?? 0) - (b.span?.[0] ?? 0));
    const texts = new Map(sorted.map((named) => [named.place, textOf(named, this.known.file.document)]));
    return [...texts].map(([name, text]) => ({ name, text }));
  }
}

/** Under a tag, an item counts as given only if its start was printed. */
function gives({ lines, listed, pieces, citedPieces }: Showing, named: Named, isOwn: boolean): boolean {
  const names = Object.keys({ ...pieces, ...citedPieces });
  const isPart = (a: string, b: string): boolean => a.startsWith(b) && !/^\w/.test(a.slice(b.length));
  if (names.some((name) => isPart(name, named.place) || isPart(named.place, name))) return true;
  return isOwn ? covers(listed, headOf(named)) : touching(lines, named.item?.lines ?? named.lines).length > 0;
}
