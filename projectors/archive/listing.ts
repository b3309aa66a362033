import { clip, count, formatBytes, type TextProjection } from "../../core/api.ts";
import type { Contents, Found } from "./contents.ts";
import { type ArchiveBounds, isFolder, type Member, spell } from "./member.ts";

type Entries = Contents["entries"];

/** Where macOS puts a twin of each file that it zips. */
const MAC_METADATA = "__MACOSX/";

/** Every member in a folder, at any depth. `notes` go under the first line. */
export function list(
  contents: Contents,
  { key, rest = "from=1" }: Found,
  notes: readonly string[],
  bounds: ArchiveBounds,
): TextProjection {
  const folder = key && `${key}/`;
  const from = Number(/^from=([1-9]\d*)$/.exec(rest)?.[1]);
  if (!from) throw new Error(`that is a folder. Send ${JSON.stringify(folder || "./")}, with any lines in ranges.`);
  const inside = contents.entries.filter(([path]) => path.startsWith(folder));
  const entries = folder ? inside : inside.filter(([path]) => !`${path}/`.startsWith(MAC_METADATA));
  if (from > Math.max(1, entries.length)) throw new Error(`it has only ${count(entries.length, "member")}.`);

  const rows = from > 1 ? [] : [total(entries), ...notes, ...overview(entries, bounds)];
  let room = bounds.outputBytes - Buffer.byteLength(rows.join("\n")) - 1;
  let next = from - 1;
  for (; next < entries.length; next++) {
    const row = rowOf(entries[next]![1]);
    room -= Buffer.byteLength(row) + 1;
    if (room < 0 && next >= from) break;
    rows.push(row);
  }
  const hidden = inside.length - entries.length;
  const left = entries.length - next;
  return {
    text: `${rows.join("\n")}\n`,
    omissions: hidden > 0 ? [{ what: count(hidden, "macOS metadata file"), part: MAC_METADATA }] : [],
    next: left > 0 ? { what: count(left, "more member"), part: `${folder || "./"}:from=${next + 1}` } : undefined,
  };
}

function total(entries: Entries): string {
  if (entries.length === 0) return "Empty: no members";
  const size = entries.reduce((sum, [, member]) => sum + (member.size ?? 0), 0);
  return `${count(entries.length, "member")}, ${formatBytes(size)}; dates, modes and owners not shown`;
}

function rowOf(member: Member): string {
  const { name, size, link, problem, comment } = member;
  const label = link && !link.hard ? `${spell(name)} -> ${spell(link.target)}` : spell(name);
  const facts = [
    link?.hard && `same as ${spell(link.target)}`,
    size !== undefined && !link && !isFolder(member) && formatBytes(size),
    problem,
    comment && `comment ${JSON.stringify(clip(comment, 300))}`,
  ].filter(Boolean);
  return facts.length > 0 ? `${label} (${facts.join(", ")})` : label;
}

/** The largest folders where the paths first part, so that a reader can pick one instead of paging. */
function overview(entries: Entries, bounds: ArchiveBounds): string[] {
  if (entries.length <= bounds.plainListing) return [];
  const [first, last] = [entries[0]![0], entries.at(-1)![0]];
  let shared = 0;
  while (shared < first.length && first[shared] === last[shared]) shared++;
  const sizes = new Map<string, number>();
  for (const [path] of entries) {
    const folder = path.slice(0, path.indexOf("/", shared) + 1);
    if (folder) sizes.set(folder, (sizes.get(folder) ?? 0) + 1);
  }
  const largest = [...sizes].sort(([, one], [, other]) => other - one).slice(0, bounds.folders);
  const named = largest.map(([folder, size]) => `${clip(spell(folder), 200)} (${size})`);
  const others = sizes.size > largest.length ? [`${sizes.size - largest.length} more`] : [];
  return named.length > 0 ? [`Folders to select: ${[...named, ...others].join(", ")}`] : [];
}
