import { SaxesParser } from "saxes";

/** Far past what Office writes, and well within the stack. */
const MAX_DEPTH = 400;

/** Names have no prefix here, so the strict and the usual kind of Office file read alike. */
export class Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  children: readonly Element[] = [];
  /** Its own text, without its children's. */
  text = "";

  constructor(name: string, attributes: Element["attributes"] = {}) {
    this.name = name;
    // The parser's own object is a hash table, several times as large as a copy.
    const copy: Record<string, string | undefined> = {};
    for (const key in attributes) copy[key] = attributes[key];
    this.attributes = copy;
  }

  /** An attribute with a prefix wins, as a slide has both `id` and `r:id`. */
  attribute(name: string): string | undefined {
    for (const key in this.attributes)
      if (key.endsWith(name) && key[key.length - name.length - 1] === ":" && !key.startsWith("xmlns:"))
        return this.attributes[key];
    return this.attributes[name];
  }

  isOn(attribute: string): boolean {
    return /^(1|true|on)$/.test(this.attribute(attribute) ?? "");
  }

  isOff(attribute: string): boolean {
    return /^(0|false|off|none)$/.test(this.attribute(attribute) ?? "");
  }

  /** The first child of this name, and so on down. */
  child(name: string, ...rest: string[]): Element | undefined {
    const found = this.children.find((each) => each.name === name);
    return rest.length > 0 ? found?.child(...(rest as [string])) : found;
  }

  /** Most settings are a child with a `val`. */
  value(name: string, ...rest: string[]): string | undefined {
    return this.child(name, ...rest)?.attribute("val");
  }

  all(name: string): Element[] {
    return this.children.filter((each) => each.name === name);
  }

  /** The first element of this name at any depth. */
  find(name: string): Element | undefined {
    for (const child of this.children) {
      const found = child.name === name ? child : child.find(name);
      if (found) return found;
    }
    return undefined;
  }

  /** The outermost elements of this name, at any depth. */
  findAll(name: string, found: Element[] = []): Element[] {
    for (const child of this.children) {
      if (child.name === name) found.push(child);
      else child.findAll(name, found);
    }
    return found;
  }
}

/** A setting such as `<b/>`, which is on unless its `val` says otherwise. */
export function isSet(setting: Element | undefined): boolean {
  return setting !== undefined && !setting.isOff("val");
}

export function byAttribute(elements: readonly Element[] | undefined, name: string): Map<string | undefined, Element> {
  return new Map(elements?.map((element) => [element.attribute(name), element]));
}

export const damaged = (cause: string): Error => new Error(`it is damaged: ${cause}.`);

/** The root of `xml`, which comes from the member `path`. */
export function parseXml(xml: string, path: string): Element {
  const open: Element[] = [new Element("")];
  /** The children so far of all open elements, and where each one's start. An array that grows keeps spare room. */
  const closed: Element[] = [];
  const starts: number[] = [];
  const parser = new SaxesParser({ position: false, xmlns: false });
  const addText = (text: string): void => {
    open.at(-1)!.text += text;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    starts.push(closed.length);
    if (open.push(new Element(name.slice(name.indexOf(":") + 1), attributes)) > MAX_DEPTH)
      throw new Error(`${path} nests over ${MAX_DEPTH} deep.`);
  });
  parser.on("closetag", () => {
    const element = open.pop()!;
    element.children = closed.splice(starts.pop()!);
    if (element.name !== "AlternateContent") closed.push(element);
    // The same content for several versions of Office, newest first.
    else for (const child of element.children[0]?.children ?? []) closed.push(child);
  });
  parser.on("error", () => {
    throw damaged(`${path} is not sound XML`);
  });
  parser.write(xml.trimStart()).close();
  return closed[0] ?? open[0]!;
}
