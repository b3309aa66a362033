import { isAscii, isUtf8 } from "node:buffer";
import { lazy } from "../async/lazy.ts";
import { readCall } from "../messages/words.ts";

export type Encodings = readonly (readonly [pattern: string, encoding: string])[];

export const UTF8 = "UTF-8";
export const HEAD_BYTES = 8192;

export const loadIconv = lazy(async () => (await import("iconv-lite")).default);

// UTF-32LE goes first, because its BOM begins with UTF-16LE's.
const BOMS = {
  "UTF-32LE": "fffe0000",
  "UTF-32BE": "0000feff",
  "UTF-16LE": "fffe",
  "UTF-16BE": "feff",
  [UTF8]: "efbbbf",
};

export const isUtf8Name = (encoding: string): boolean => /^utf-?8$/i.test(encoding);

export async function encodingFault(name: string): Promise<string | undefined> {
  if ((await loadIconv()).encodingExists(name)) return undefined;
  return `unknown encoding ${JSON.stringify(name)} (valid: iconv-lite's, such as windows-1252, gbk, shift_jis)`;
}

/** A BOM names the encoding, or else the user or the model has. Nothing is guessed. */
export function encodingOf(head: Buffer, given: string | undefined): string {
  const start = head.toString("hex", 0, 4);
  const named = Object.entries(BOMS).find(([, bom]) => start.startsWith(bom))?.[0] ?? given ?? UTF8;
  return isUtf8Name(named) ? UTF8 : named;
}

/** Source files do hold the odd control character, even NUL, so it takes more than one to call a file binary. */
export function isBinary(bytes: Buffer, encoding: string): boolean {
  if (/^(utf-?(16|32)|ucs)/i.test(encoding)) return false;
  const head = bytes.subarray(0, HEAD_BYTES);
  const controls = countControls(head);
  if (controls === 0 || isLinesWithGaps(head)) return false;
  // The last character may be cut short.
  const invalid = head.toString().slice(0, -1).includes("\uFFFD");
  return head.includes(0)
    ? invalid || (controls > 1 && controls * 100 > head.length)
    : invalid && controls * 10 > head.length;
}

/** A power cut leaves a long run of NULs in a log. The padding of a binary format has other control bytes beside it. */
function isLinesWithGaps(head: Buffer): boolean {
  const rest = head.toString("latin1").replace(/\0{16,}|\0+$/g, "");
  return rest.includes("\n") && countControls(Buffer.from(rest, "latin1")) === 0;
}

function countControls(bytes: Buffer): number {
  let controls = 0;
  // Indexed, because the iterator is slow and this runs three times for a read and its edit.
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]!;
    if (byte < 32 && (byte < 7 || (byte > 13 && byte !== 27))) controls++;
  }
  return controls;
}

/** The text with any BOM kept, and whether encoding it again gives the same bytes. */
export async function decode(bytes: Buffer, encoding: string): Promise<{ text: string; exact: boolean }> {
  if (encoding === UTF8) return { text: bytes.toString(), exact: isUtf8(bytes) };
  const iconv = await loadIconv();
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  const toBytes = (part: string): Buffer => iconv.encode(part, encoding, { addBOM: false });
  return { text, exact: text.isWellFormed() && !holdsStandIn(text, toBytes) && toBytes(text).equals(bytes) };
}

/** In a single-byte encoding, iconv reads each unassigned byte as U+FFFD, and writes U+FFFD as one of those bytes. */
function holdsStandIn(text: string, toBytes: (text: string) => Buffer): boolean {
  return text.includes("\uFFFD") && toBytes("\uFFFD").length === 1;
}

export async function encode(text: string, encoding: string): Promise<Buffer> {
  if (!text.isWellFormed()) throw new Error("the text would hold half of a surrogate pair. Send whole characters.");
  if (encoding === UTF8) return Buffer.from(text);
  const iconv = await loadIconv();
  const toBytes = (part: string): Buffer => iconv.encode(part, encoding, { addBOM: false });
  const toText = (bytes: Buffer): string => iconv.decode(bytes, encoding, { stripBOM: false });
  const bytes = toBytes(text);
  const fits = (part: string, encoded: Buffer): boolean => toText(encoded) === part && !holdsStandIn(part, toBytes);
  if (fits(text, bytes)) return bytes;
  const misfit = [...new Set(text)].find((character) => !fits(character, toBytes(character)));
  throw new Error(
    `${encoding} cannot hold ${misfit ? JSON.stringify(misfit) : "the new text"}. Use an escape or another character.`,
  );
}

/** Says why a local file did not decode, and gives the read that names another encoding for it. */
export function describeUndecodable(encoding: string, path: string, example = "windows-1252"): string {
  if (encoding !== UTF8)
    return `not valid ${encoding}, or it would not be written back the same. To try another, read it with selector encoding=NAME`;
  return `not UTF-8. To try ${example}, say, send ${readCall({ path, selector: `encoding=${example}` })}`;
}

export function describeBinary(head: Buffer, path: string | undefined): string {
  const start = head.toString("latin1", 0, 16);
  const wide = (/^([\t-~]\0)+$/.test(start) && "UTF-16LE") || (/^(\0[\t-~])+$/.test(start) && "UTF-16BE");
  return wide && path ? describeUndecodable(UTF8, path, wide) : "binary data";
}

export function describeEncoding(encoding: string, bytes: Buffer): string[] {
  if (encoding === UTF8) return [];
  return [looksLikeUtf8(bytes) ? `${encoding} by config, but it looks like UTF-8` : encoding];
}

/** For a write that followed the config where the file's own bytes spoke against it. */
export function mixingNotes(encoding: string, before: Buffer, after: Buffer): string[] {
  if (encoding === UTF8 || !looksLikeUtf8(before) || isUtf8(after)) return [];
  return [`The new text is ${encoding}, by config, but the rest looks like UTF-8. Tell the user, who can /undo-edit.`];
}

function looksLikeUtf8(bytes: Buffer): boolean {
  return isUtf8(bytes) && !isAscii(bytes);
}
