import { posix } from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import type { Input, Omission, TextProjection } from "../../../core/api.ts";
import type { OfficeBounds } from "../bounds.ts";
import { damaged, type Element, parseXml } from "./xml.ts";

type Members = Map<string, () => AsyncIterable<Uint8Array>>;
type ToMarkdown = (html: string) => TextProjection;

/** What one member refers to: another member, or an address outside the file. */
export interface Link {
  readonly id?: string;
  readonly type: string;
  readonly target: string;
}

/** Parts that stand inside another's text. They are loaded with it, so that writing the text never has to wait. */
const FIGURE = /^(chart|chartEx|chartUserShapes|diagramData)$/;

/** The zip that holds a document, and what one read of it has had to leave out. */
export class Package {
  readonly input: Input<OfficeBounds>;
  readonly omissions = new Map<string, Omission>();
  /** Why some members could not be read. */
  readonly faults = new Set<string>();
  /** The other documents that the text links to. */
  readonly embedded = new Set<string>();
  private readonly members: Members;
  /** Office ignores the case of names. */
  private readonly paths: Map<string, string>;
  private readonly toMarkdown: ToMarkdown;

  static async open(input: Input<OfficeBounds>): Promise<Package> {
    const unzip = await input.borrow<(zip: Input) => Promise<Members>>("archive");
    return new Package(input, await unzip(input), await input.borrow<ToMarkdown>("html"));
  }

  private constructor(input: Input<OfficeBounds>, members: Members, toMarkdown: ToMarkdown) {
    this.input = input;
    this.members = members;
    this.paths = new Map([...members.keys()].map((path) => [path.toLowerCase(), path]));
    this.toMarkdown = toMarkdown;
  }

  omit(what: string, part?: string): void {
    this.omissions.set(what, { what, part });
  }

  /** One member's failure is named, and does not fail the rest. */
  readonly survive = (error: Error): undefined => {
    this.faults.add(`some content, since ${error.message.replace(/\.$/, "")}`);
    return undefined;
  };

  markdown(html: string): string {
    const { text, omissions = [] } = this.toMarkdown(html);
    for (const { what } of omissions) this.omit(what);
    return text;
  }

  has(path: string): boolean {
    return this.members.has(path);
  }

  hasAtTop(name: string): boolean {
    return [...this.members.keys()].some((path) => `${path}/`.startsWith(`${name}/`));
  }

  /** The member that `reference` names, as seen from the member `from`. */
  resolve(reference: string, from: string): string {
    const path = posix.resolve("/", posix.dirname(from), reference.replaceAll("\\", "/")).slice(1);
    return this.paths.get(path.toLowerCase()) ?? this.paths.get(decodeEscapes(path).normalize().toLowerCase()) ?? path;
  }

  bytes(path: string): AsyncIterable<Uint8Array> {
    if (!this.has(path)) throw damaged(`it lacks ${path}`);
    return this.members.get(path)!();
  }

  /** These formats allow only UTF-8, and UTF-16 with a BOM. */
  async *chunks(path: string): AsyncIterable<string> {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for await (const bytes of this.bytes(path)) {
      decoder ??= new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8");
      yield decoder.decode(bytes, { stream: true });
    }
  }

  async text(path: string): Promise<string> {
    let text = "";
    for await (const chunk of this.chunks(path)) text += chunk;
    return text;
  }

  async xml(path: string): Promise<Element> {
    return parseXml(await this.text(path), path);
  }

  async linksOf(path: string): Promise<Link[]> {
    const list = this.resolve(`_rels/${posix.basename(path)}.rels`, path);
    return (this.has(list) ? (await this.xml(list)).children : []).map(({ attributes }) => {
      const { Id: id, Type = "", Target = "", TargetMode } = attributes;
      return {
        id,
        type: posix.basename(Type),
        target: TargetMode === "External" ? Target : this.resolve(Target, path),
      };
    });
  }

  /** `root` is for a member that has been parsed already. `within` names the parts that this one is a figure of. */
  async part(path: string, root?: Element, within: readonly string[] = []): Promise<Part> {
    const part = new Part(this, root ?? (await this.xml(path)), await this.linksOf(path));
    for (const { id, type, target } of part.links) {
      if (!FIGURE.test(type) || within.includes(target)) continue;
      part.figures.set(id, await this.part(target, undefined, [...within, path]).catch(this.survive));
    }
    return part;
  }
}

/** One XML member, with what it refers to. */
export class Part {
  readonly file: Package;
  readonly root: Element;
  readonly links: readonly Link[];
  /** By the id of their link. */
  readonly figures = new Map<string | undefined, Part | undefined>();
  private readonly targets: Map<string | undefined, string>;

  constructor(file: Package, root: Element, links: readonly Link[]) {
    this.file = file;
    this.root = root;
    this.links = links;
    this.targets = new Map(links.flatMap(({ id, type, target }) => [[id, target] as const, [type, target]]));
  }

  /** Where the link with this id or type leads. */
  target(key: string | undefined): string | undefined {
    return key === undefined ? undefined : this.targets.get(key);
  }

  async open(key: string | undefined): Promise<Part | undefined> {
    const path = this.target(key);
    return path === undefined ? undefined : this.file.part(path).catch(this.file.survive);
  }
}
