// A zip of XML files, which is what a presentation and a book both are.
import { posix } from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import { DOMParser } from "@xmldom/xmldom";
import { unzipSync } from "fflate";

export class Container {
  private readonly files: Map<string, Uint8Array>;
  private readonly kind: string;

  /** Pictures and films stay packed. */
  constructor(bytes: Uint8Array, kind: string) {
    this.kind = kind;
    try {
      const filter = ({ name }: { name: string }): boolean =>
        !/\.(png|jpe?g|gif|tiff?|[ew]mf|mp[34]|mov|wav|[ot]tf|woff2?)$/i.test(name);
      this.files = new Map(Object.entries(unzipSync(bytes, { filter })));
    } catch (cause) {
      throw new Error(`the ${kind} is damaged or cut short.`, { cause });
    }
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  text(path: string): string {
    const bytes = this.files.get(path);
    if (!bytes) throw new Error(`the ${this.kind} is damaged: it lacks ${path}.`);
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
  }

  xml(path: string): Element {
    const fail = (): never => {
      throw new Error(`the ${this.kind} is damaged: ${path} is not XML.`);
    };
    const parser = new DOMParser({ errorHandler: { warning: fail, error: fail, fatalError: fail } });
    return parser.parseFromString(this.text(path), "text/xml").documentElement ?? fail();
  }
}

/** The path of the file that `reference` names, as seen from the file at `from`. */
export function pathOf(reference: string, from: string): string {
  return posix.resolve("/", posix.dirname(from), decodeEscapes(reference)).slice(1);
}

export function childrenOf(parent: Element | undefined, name?: string): Element[] {
  const elements = Array.from(parent?.childNodes ?? []).filter((node): node is Element => node.nodeType === 1);
  return name ? elements.filter((element) => element.localName === name) : elements;
}

/** The elements of that name at any depth, whatever their prefix. */
export function all(parent: Element | undefined, name: string): Element[] {
  return Array.from(parent?.getElementsByTagNameNS("*", name) ?? []);
}

export function first(parent: Element | undefined, name: string): Element | undefined {
  return all(parent, name)[0];
}

export function isOn(element: Element | undefined, attribute: string): boolean {
  return /^(1|true)$/.test(element?.getAttribute(attribute) ?? "");
}
