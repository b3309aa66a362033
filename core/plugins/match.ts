import type { Match } from "../contract/reading.ts";
import type { TextFile } from "../contract/shown.ts";
import { HEAD_BYTES } from "../files/encoding.ts";
import type { Source } from "../files/source.ts";

type Matched = Pick<Source, "kind" | "name" | "size" | "head" | "mediaType">;

export function matches(match: Match, source: Matched): boolean {
  if (source.kind === "folder") return match.directory === true;
  if (hasMagic(match, source.head)) return true;
  // A text file that only borrows the name, such as notes.db, or an error page served as a PDF.
  if (match.magic && source.kind === "text" && source.size > 0 && !mayBeLauncher(source)) return false;
  const mediaType = source.mediaType?.split(";")[0]?.trim().toLowerCase();
  if (mediaType && match.mediaTypes?.includes(mediaType)) return true;
  // A web page about a file often has that file's name, so a server that says HTML is believed.
  if (mediaType === "text/html") return false;
  const name = source.name.toLowerCase();
  return match.extensions?.some((extension) => name.endsWith(extension)) ?? false;
}

/** For a file that is open as text: whether its name or its first bytes select a projector. */
export function matchesText(match: Match, { path, document }: TextFile): boolean {
  if (match.extensions?.some((extension) => path.toLowerCase().endsWith(extension))) return true;
  return match.magic !== undefined && hasMagic(match, Buffer.from(document.text.slice(0, HEAD_BYTES)));
}

function hasMagic({ magic = [] }: Match, head: Buffer): boolean {
  return magic.some((one) => {
    const { offset, bytes } = typeof one === "string" ? { offset: 0, bytes: one } : one;
    return head.toString("latin1", offset, offset + bytes.length) === bytes;
  });
}

/** An executable jar starts with a script, which can outlast the head. */
function mayBeLauncher({ head, size }: Matched): boolean {
  return size > head.length && head.toString("latin1", 0, 2) === "#!";
}
