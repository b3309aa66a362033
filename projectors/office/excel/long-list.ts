import type { Package } from "../file/package.ts";
import { damaged, type Element, parseXml } from "../file/xml.ts";

/**
 * A member that is mostly one long list, such as a sheet's rows. The list comes in blocks of whole items, still
 * unparsed: memory stays flat, and a block that is not wanted is passed at the speed of unzipping.
 */
export class LongList {
  /** An item's opening, with the prefix that this member uses. It is known from the first block on. */
  opening = "";
  private readonly file: Package;
  private readonly path: string;
  private readonly names: { readonly list: string; readonly item: string };
  private around = "";

  constructor(file: Package, path: string, names: LongList["names"]) {
    this.file = file;
    this.path = path;
    this.names = names;
  }

  async *blocks(): AsyncIterable<string> {
    const { list, item } = this.names;
    let [pending, closing, hasEnded] = ["", "", false];
    for await (const chunk of this.file.chunks(this.path)) {
      pending += chunk;
      if (!closing) {
        const start = new RegExp(`<([\\w.-]+:)?${list}(\\s[^>]*)?(?<!/)>`).exec(pending);
        if (!start) continue;
        [this.opening, closing] = [`<${start[1] ?? ""}${item}`, `</${start[1] ?? ""}${list}`];
        this.around = pending.slice(0, start.index + start[0].length);
        pending = pending.slice(this.around.length);
      }
      if (hasEnded) continue;
      const end = pending.indexOf(closing);
      hasEnded = end >= 0;
      const cut = hasEnded ? end : Math.max(0, pending.lastIndexOf(this.opening));
      if (cut > 0) yield pending.slice(0, cut);
      pending = pending.slice(cut);
    }
    if (closing && !hasEnded) throw damaged(`${this.path} is cut short`);
    this.around += pending;
  }

  parse(block: string): Element[] {
    return parseXml(`<_>${block}</_>`, this.path).all(this.names.item);
  }

  /** The member without the list, once all blocks have passed. */
  rest(): Element {
    return parseXml(this.around, this.path);
  }
}
