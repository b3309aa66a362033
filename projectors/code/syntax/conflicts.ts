import type { Change, Document } from "../../../core/api.ts";
import { editsOf, originOf } from "../parse/fault.ts";

const MARKER = /^(?:(?:<{7}|\|{7}|>{7})(?: |$)|={7}$)/gm;

interface Marker {
  readonly line: number;
  readonly char: string;
}

/** The first line of a merge conflict's marker that a change leaves without its partners. */
export function strayMarker(change: Change): number | undefined {
  const now = markersIn(change.after);
  if (now.stray.length === 0) return undefined;
  const old = markersIn(change.before);
  const edits = editsOf(change);
  const cameFrom = (markers: readonly Marker[], { line, char }: Marker): boolean => {
    const { first, last } = originOf(line, edits);
    return markers.some((marker) => marker.char === char && first <= marker.line && marker.line <= last);
  };
  // Alone, a row of `=` is as likely to underline a heading.
  return now.stray.find(
    (marker) => !cameFrom(old.stray, marker) && (marker.char !== "=" || cameFrom(old.paired, marker)),
  )?.line;
}

function markersIn(document: Document): { paired: Marker[]; stray: Marker[] } {
  const [paired, stray]: [Marker[], Marker[]] = [[], []];
  let open: Marker[] = [];
  const mayHaveOne = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].some((marker) => document.text.includes(marker));
  for (const { index, 0: text } of mayHaveOne ? document.text.matchAll(MARKER) : []) {
    const marker = { line: document.lineAt(index), char: text[0]! };
    if (marker.char === "<") stray.push(...open.splice(0));
    (marker.char === "<" || open.length > 0 ? open : stray).push(marker);
    if (marker.char !== ">") continue;
    (open.some(({ char }) => char === "=") ? paired : stray).push(...open);
    open = [];
  }
  return { paired, stray: stray.concat(open) };
}
