import { byAttribute, type Element } from "../file/xml.ts";

type Kind = "pPr" | "rPr";

/** A document's styles, each with what it takes from those that it is based on. */
export class Styles {
  private readonly styles: Map<string | undefined, Element>;
  private readonly defaults: Element | undefined;
  private readonly chains = new Map<string | undefined, Element[]>();
  /** The style of a paragraph that names none. */
  readonly usual: string | undefined;

  constructor(root: Element | undefined) {
    const all = root?.all("style");
    this.styles = byAttribute(all, "styleId");
    this.defaults = root?.child("docDefaults");
    this.usual = all
      ?.find((each) => each.isOn("default") && each.attribute("type") === "paragraph")
      ?.attribute("styleId");
  }

  /** The style and its ancestors, nearest first. */
  chain(id: string | undefined): Element[] {
    if (!this.chains.has(id)) {
      // Set first, in case a style is based on itself.
      this.chains.set(id, []);
      const style = id === undefined ? undefined : this.styles.get(id);
      if (style) this.chains.set(id, [style, ...this.chain(style.value("basedOn"))]);
    }
    return this.chains.get(id)!;
  }

  /** The settings of paragraphs or runs that a style gives, nearest first. */
  settings(kind: Kind, id: string | undefined): Element[] {
    return this.chain(id).flatMap((style) => style.child(kind) ?? []);
  }

  defaultSettings(kind: Kind): Element[] {
    return this.defaults?.findAll(kind) ?? [];
  }
}

/** The nearest setting of this name. */
export function settingIn(layers: readonly Element[], name: string, ...rest: string[]): Element | undefined {
  for (const layer of layers) {
    const setting = layer.child(name, ...rest);
    if (setting) return setting;
  }
  return undefined;
}
