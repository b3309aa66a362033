// PDF.js's public text API hides ActualText, layers, images and the place of each glyph. So PDF.js parses the file and
// its fonts, and we walk the pages. These are all of its inner parts that we use, and why unpdf's version is pinned.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { getDocumentProxy } from "unpdf";
import type { PDFDocumentProxy } from "unpdf/pdfjs";

export type Box = readonly [left: number, bottom: number, right: number, top: number];

export interface Dict {
  /** Set if the dictionary is an object of its own. */
  readonly objId?: string;
  // biome-ignore-start lint/suspicious/noExplicitAny: A file may put any kind of object under any key.
  get(key: string): any;
  getArray(key: string): any;
  // biome-ignore-end lint/suspicious/noExplicitAny: As above.
}

export interface Stream {
  readonly dict: Dict;
  /** What it is decoded from. */
  readonly stream?: Stream;
  /** What has been decoded so far. */
  readonly buffer?: Uint8Array;
  readonly bufferLength?: number;
  reset(): void;
  getBytes(length?: number): Uint8Array;
}

export interface FontGlyph {
  readonly originalCharCode: number;
  readonly unicode: string;
  readonly width: number;
  readonly vmetric?: readonly number[];
  readonly isSpace: boolean;
}

export interface ParsedFont {
  readonly name?: string;
  readonly error?: string;
  readonly fallbackName?: string;
  readonly fontMatrix?: readonly number[];
  readonly bbox?: Box;
  readonly composite?: boolean;
  readonly vertical?: boolean;
  readonly isType3Font?: boolean;
  readonly isCharBBox?: boolean;
  /** It has `firstChar` when it only hands each code back. */
  readonly toUnicode?: { readonly firstChar?: number; get(code: number): unknown };
  charsToGlyphs(codes: string): readonly FontGlyph[];
}

interface Encoding {
  readonly baseEncodingName?: string | null;
  readonly defaultEncoding: readonly string[];
  /** That of the embedded font program. */
  readonly builtInEncoding?: readonly string[];
  readonly differences: ReadonlyMap<number, string>;
}

export interface LoadedFont {
  readonly font: ParsedFont;
  readonly dict?: Dict;
}

export interface Evaluator {
  loadFont(name: string, font: unknown, resources: Dict, task: object): Promise<LoadedFont>;
  extractDataStructures(dict: Dict, properties: Encoding): Promise<unknown>;
  _simpleFontToUnicode(encoding: Encoding): { get(code: number): string | undefined };
  parseMarkedContentProps(group: Dict): Promise<object | null>;
}

export interface Annotation {
  readonly ref: object | null;
  readonly appearance: Stream | null;
  readonly data: {
    readonly subtype?: string;
    readonly rect: Box;
    readonly annotationFlags: number;
    readonly oc?: object;
    readonly quadPoints?: ArrayLike<number> | null;
    readonly titleObj?: { readonly str: string };
    readonly contentsObj?: { readonly str: string };
    readonly richText?: { readonly str: string } | null;
    readonly inReplyTo?: string | null;
    readonly file?: { readonly filename: string };
    readonly fileId?: string;
    readonly fieldType?: string | null;
    readonly fieldValue?: string | readonly string[] | null;
    readonly options?: readonly { readonly exportValue: string; readonly displayValue: string }[];
    readonly actions?: ReadonlyMap<string, unknown> | null;
    readonly combo?: boolean;
    readonly password?: boolean;
    readonly checkBox?: boolean;
    readonly radioButton?: boolean;
    readonly pushButton?: boolean;
    /** What `fieldValue` is when this checkbox, or this radio button, is the chosen one. */
    readonly exportValue?: string;
    readonly buttonValue?: string;
  };
}

export interface Page {
  readonly pageDict: Dict;
  readonly resources: Dict;
  readonly view: Box;
  readonly content: unknown;
  readonly annotations: readonly unknown[];
  readonly _parsedAnnotations: Promise<readonly Annotation[]>;
  _createPartialEvaluator(host: object): Evaluator;
}

interface Parser {
  readonly xref: { readonly root: Dict; readonly trailer: Dict; fetchIfRef(object: unknown): unknown };
  readonly catalog: {
    readonly acroForm: Dict | null;
    readonly structTreeRoot: { readonly parentTree: { get(key: number): unknown } | null } | null;
  };
  readonly xfaData: ReadonlyMap<string, string> | null;
  getPage(index: number): Promise<Page>;
}

export interface Pdf {
  readonly api: PDFDocumentProxy;
  readonly parser: Parser;
}

/** Adobe's character maps, which CJK fonts name and do not embed. PDF.js wants a final slash on every system. */
const CMAPS = `${fileURLToPath(new URL("./cmaps", import.meta.url))}/`;

/** The files being opened, by PDF.js's id for each. */
const parsers = new Map<string, Parser>();
let opening = 0;

/** Nothing hands the parser out, so it is caught as PDF.js stores it. */
export async function openPdf(bytes: Uint8Array): Promise<Pdf> {
  opening++;
  Object.defineProperty(Object.prototype, "pdfDocument", {
    configurable: true,
    set(value: Parser) {
      parsers.set(this.docId, value);
      Object.defineProperty(this, "pdfDocument", { value, writable: true });
    },
  });
  try {
    const api = await getDocumentProxy(bytes, { verbosity: 0, fontExtraProperties: true, cMapUrl: CMAPS });
    return { api, parser: parsers.get(api.loadingTask.docId)! };
  } finally {
    if (--opening === 0) {
      Reflect.deleteProperty(Object.prototype, "pdfDocument");
      parsers.clear();
    }
  }
}

const encodings = new WeakMap<Dict, Encoding>();

/** What loads a page's fonts. Its host is sent things to draw, and asked for character maps. */
export function evaluatorOf(page: Page): Evaluator {
  const evaluator = page._createPartialEvaluator({
    send() {},
    sendWithPromise: async (_: string, { filename }: { filename: string }) =>
      new Uint8Array(await readFile(CMAPS + filename)),
  });
  // A loaded font no longer has the names of its glyphs.
  const extract = evaluator.extractDataStructures.bind(evaluator);
  evaluator.extractDataStructures = (dict, properties) => {
    encodings.set(dict, properties);
    return extract(dict, properties);
  };
  return evaluator;
}

/** The name of the glyph at each code of a one-byte font, and the text that such a name stands for. */
export function glyphNamesOf(evaluator: Evaluator, { font, dict }: LoadedFont): { name?: string; text?: string }[] {
  const encoding = dict && !font.composite ? encodings.get(dict) : undefined;
  if (!encoding?.differences) return [];
  const { baseEncodingName, builtInEncoding, differences } = encoding;
  const defaultEncoding = (!baseEncodingName && builtInEncoding) || encoding.defaultEncoding;
  const texts = evaluator._simpleFontToUnicode({ baseEncodingName, defaultEncoding, differences });
  return Array.from({ length: 256 }, (_, code) => ({
    name: differences.get(code) ?? defaultEncoding[code],
    text: texts.get(code),
  }));
}

export function asDict(object: unknown): Dict | undefined {
  return (object as Dict | undefined)?.getArray ? (object as Dict) : undefined;
}

export function asStream(object: unknown): Stream | undefined {
  return (object as Stream | undefined)?.getBytes ? (object as Stream) : undefined;
}

/** Follows keys through dictionaries, as far as they are there. */
export function lookUp(object: unknown, ...keys: string[]): unknown {
  return keys.reduce((found, key) => asDict(found)?.get(key), object);
}

export function nameOf(object: unknown): string | undefined {
  return (object as { name?: string } | undefined)?.name;
}

/** PDFDocEncoding from 0x80 to 0xA0. Above and below that it is Latin-1. */
const DOC_ENCODING = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\uFFFD€";
const BOMS = { "\xfe\xff": "utf-16be", "\xff\xfe": "utf-16le", "\xef\xbb": "utf-8" } as Record<string, string>;

/** The text of a PDF string, which PDF.js keeps as one character a byte. */
export function decodeString(bytes: unknown): string | undefined {
  if (typeof bytes !== "string") return undefined;
  const encoding = BOMS[bytes.slice(0, 2)];
  if (encoding) return new TextDecoder(encoding).decode(Buffer.from(bytes, "latin1")).replace(/\0$/, "");
  return bytes.replace(/[\x80-\xa0]/g, (byte) => DOC_ENCODING[byte.charCodeAt(0) - 0x80]!);
}
