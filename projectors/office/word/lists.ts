// Word stores no list's numbers. It counts them as it lays the document out, and so does this.
import type { Package } from "../file/package.ts";
import { byAttribute, type Element, isSet } from "../file/xml.ts";
import { numeral } from "../text/numerals.ts";
import { drawnIn } from "../text/symbols.ts";
import { type Styles, settingIn } from "./styles.ts";

const LEVELS = 9;
/** Bullets that say more than that an item starts. */
const TELLING_BULLET = /[☐☑☒✓✗]|^[^[].+/u;

interface List {
  /** Lists with one definition count on from each other. */
  readonly definition: Element;
  readonly levels: readonly (Element | undefined)[];
  /** By level, the number that this list starts at anew, until its first item there has taken it. */
  readonly restarts: (string | undefined)[];
}

export class Lists {
  private readonly file: Package;
  private readonly styles: Styles;
  private readonly instances: Map<string | undefined, Element>;
  private readonly definitions: Map<string | undefined, Element>;
  private readonly lists = new Map<string | undefined, List | undefined>();
  private readonly counts = new Map<Element, (number | undefined)[]>();

  constructor(root: Element | undefined, styles: Styles, file: Package) {
    this.file = file;
    this.styles = styles;
    this.instances = byAttribute(root?.all("num"), "numId");
    this.definitions = byAttribute(root?.all("abstractNum"), "abstractNumId");
  }

  /** Counts a paragraph with these settings and this style, if it is an item. */
  next(settings: readonly Element[], style: string | undefined): { level: number; label: string } | undefined {
    const id = settingIn(settings, "numPr", "numId")?.attribute("val");
    if (!this.lists.has(id)) this.lists.set(id, this.listOf(id));
    const list = this.lists.get(id);
    if (!list) return undefined;
    const { definition, levels, restarts } = list;
    const ofStyle = levels.findIndex((each) => style && each?.value("pStyle") === style);
    const level = Number(settingIn(settings, "numPr", "ilvl")?.attribute("val") ?? Math.max(0, ofStyle));
    if (!levels[level]) return undefined;

    const counts = this.counts.get(definition) ?? [];
    this.counts.set(definition, counts);
    for (const [at, each] of levels.entries()) {
      const start = Number(restarts[at] ?? each?.value("start") ?? 0);
      // A skipped outer level counts as started: after a first item 1.1, the next outer one is 2.
      if (at < level) counts[at] ??= start;
      else if (at === level) counts[at] = restarts[at] || counts[at] === undefined ? start : counts[at] + 1;
      else if (level < Number(each?.value("lvlRestart") ?? at)) counts[at] = undefined;
    }
    restarts[level] = undefined;
    return { level, label: this.labelOf(levels, level, counts) };
  }

  private listOf(id: string | undefined): List | undefined {
    const instance = id === "0" ? undefined : this.instances.get(id);
    const named = this.definitions.get(instance?.value("abstractNumId"));
    // A definition may only point to a list style, which names the list that has the levels.
    const linked = settingIn(this.styles.settings("pPr", named?.value("numStyleLink")), "numPr", "numId");
    const definition =
      this.definitions.get(this.instances.get(linked?.attribute("val"))?.value("abstractNumId")) ?? named;
    if (!instance || !definition) return undefined;
    const [own, overrides] = [
      byAttribute(definition.all("lvl"), "ilvl"),
      byAttribute(instance.all("lvlOverride"), "ilvl"),
    ];
    const keys = Array.from({ length: LEVELS }, (_, level) => String(level));
    return {
      definition,
      levels: keys.map((key) => overrides.get(key)?.child("lvl") ?? own.get(key)),
      restarts: keys.map((key) => overrides.get(key)?.value("startOverride")),
    };
  }

  private labelOf(levels: List["levels"], level: number, counts: readonly (number | undefined)[]): string {
    const own = levels[level]!;
    const pattern = own.value("lvlText") ?? "";
    if (isSet(own.child("rPr", "vanish"))) return "";
    if (own.value("numFmt") === "bullet") {
      const bullet = drawnIn(own.child("rPr", "rFonts")?.attribute("ascii"), pattern);
      return TELLING_BULLET.test(bullet) ? bullet : "-";
    }
    return pattern.replace(/%([1-9])/g, (_, digit) => {
      const [count, format] = [counts[digit - 1], levels[digit - 1]?.child("numFmt")];
      if (count === undefined) return "";
      const style = format?.attribute("val") ?? "decimal";
      // Word's own padded styles are spelt as examples: "001, 002, 003, ...".
      const padded = /^0+1/.exec(format?.attribute("format") ?? "")?.[0];
      if (padded) return String(count).padStart(padded.length, "0");
      return numeral(count, isSet(own.child("isLgl")) && style !== "decimalZero" ? "decimal" : style, this.file);
    });
  }
}
