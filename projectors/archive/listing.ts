import { count, type TextProjection } from "../../core/api.ts";
import type { Contents, Found } from "./contents.ts";
import type { ArchiveBounds } from "./member.ts";
import { byFolder, type Entries, rowOf, summaryOf } from "./rows.ts";

/** Where macOS puts a twin of each file that it zips. */
const MAC_METADATA = "__MACOSX/";

/** The members in a folder, at any depth. Too many are listed by folder, unless `from` asks for all. */
export function list(
  contents: Contents,
  { key, rest }: Found,
  notes: readonly string[],
  bounds: ArchiveBounds,
): TextProjection {
  const folder = key && `${key}/`;
  const from = rest ? Number(/^from=([1-9]\d*)$/.exec(rest)?.[1]) : 1;
  if (!from) throw new Error(`that is a folder. Send ${JSON.stringify(folder || "./")}, with any lines in ranges.`);
  const inside = contents.entries.filter(([path]) => path.startsWith(folder));
  const entries = folder ? inside : inside.filter(([path]) => !`${path}/`.startsWith(MAC_METADATA));
  if (from > Math.max(1, entries.length)) throw new Error(`it has only ${count(entries.length, "member")}.`);
  const hidden = inside.length - entries.length;
  const omissions = hidden > 0 ? [{ what: count(hidden, "macOS metadata file"), part: MAC_METADATA }] : [];
  const partFrom = (number: number): string => `${folder || "./"}:from=${number}`;

  const rows = from > 1 ? [] : [total(entries), ...notes];
  if (!rest && isLong(entries, folder, bounds)) {
    const { rows: listed, left } = byFolder(entries, folder, bounds);
    const unlisted = { what: `${count(left, "member")}. Select a folder, or list all`, part: partFrom(1) };
    return { text: `${[...rows, ...listed].join("\n")}\n`, omissions: left ? [unlisted, ...omissions] : omissions };
  }
  let room = bounds.outputBytes - Buffer.byteLength(rows.join("\n")) - 1;
  let next = from - 1;
  for (; next < entries.length; next++) {
    const row = rowOf(entries[next]![1]);
    room -= Buffer.byteLength(row) + 1;
    if (room < 0 && next >= from) break;
    rows.push(row);
  }
  const left = entries.length - next;
  return {
    text: `${rows.join("\n")}\n`,
    omissions,
    next: left > 0 ? { what: count(left, "more member"), part: partFrom(next + 1) } : undefined,
  };
}

/** A folder that was asked for gets more room than the first listing of an archive. */
function isLong(entries: Entries, folder: string, { plainListing, listingBytes }: ArchiveBounds): boolean {
  if (entries.length > plainListing) return true;
  return !folder && Buffer.byteLength(entries.map(([, member]) => rowOf(member)).join("\n")) > listingBytes;
}

function total(entries: Entries): string {
  if (entries.length === 0) return "Empty: no members";
  return `${summaryOf(entries)}; dates, modes and owners not shown`;
}
