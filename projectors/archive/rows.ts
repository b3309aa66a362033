import { clip, count, formatBytes } from "../../core/api.ts";
import type { Contents } from "./contents.ts";
import { type ArchiveBounds, isFolder, type Member, spell } from "./member.ts";

export type Entries = Contents["entries"];

interface Folder {
  readonly path: string;
  /** At any depth. */
  readonly entries: Entries;
}

export function rowOf(member: Member): string {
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

export function summaryOf(entries: Entries): string {
  const size = entries.reduce((sum, [, member]) => sum + (member.size ?? 0), 0);
  return `${count(entries.length, "member")}, ${formatBytes(size)}`;
}

/** As many rows as fit, from the top down, and how many members they leave out. */
export function byFolder(entries: Entries, path: string, bounds: ArchiveBounds): { rows: string[]; left: number } {
  const folders: Folder[] = [];
  const files: Entries[number][] = [];
  let room = bounds.listingBytes;
  for (const item of topDown({ path, entries }, bounds.folders)) {
    room -= Buffer.byteLength("path" in item ? folderRow(item, 1) : rowOf(item[1])) + 1;
    if (room < 0) break;
    if ("path" in item) folders.push(item);
    else files.push(item);
  }
  const rows = files.map(([key, member]): [key: string, row: string] => [key, rowOf(member)]);
  for (const folder of folders) {
    const listed = files.filter(([key]) => key.startsWith(folder.path)).length;
    if (listed < folder.entries.length) rows.push([folder.path, folderRow(folder, listed)]);
  }
  rows.sort(([one], [other]) => (one < other ? -1 : 1));
  return { rows: rows.map(([, row]) => row), left: entries.length - files.length };
}

function folderRow({ path, entries }: Folder, listed: number): string {
  return `${spell(path)} (${summaryOf(entries)}${listed > 0 ? `, ${entries.length - listed} not listed` : ""})`;
}

/** Each level's folders, the largest first, and then its files, starting where there are fewest. */
function* topDown(root: Folder, maxFolders: number): Iterable<Folder | Entries[number]> {
  for (let level = [root]; level.length > 0; ) {
    const contents = level.map(contentOf);
    level = contents.flatMap(({ folders }) =>
      folders.sort((one, other) => other.entries.length - one.entries.length).slice(0, maxFolders),
    );
    yield* level;
    for (const { files } of contents.sort((one, other) => one.files.length - other.files.length)) yield* files;
  }
}

/** A folder with one member counts as that file, and a chain such as `org/acme/app/` as one folder. */
function contentOf({ path, entries }: Folder): { folders: Folder[]; files: Entries } {
  const groups = [...Map.groupBy(entries, ([key]) => key.slice(0, key.indexOf("/", path.length) + 1))];
  const isFiles = ([folder, inside]: [string, Entries]): boolean => !folder || inside.length === 1;
  return {
    folders: groups.filter((group) => !isFiles(group)).map(([, entries]) => ({ path: sharedFolder(entries), entries })),
    files: groups.filter(isFiles).flatMap(([, inside]) => inside),
  };
}

/** The entries are sorted, so the first and the last tell. */
function sharedFolder(entries: Entries): string {
  const [first, last] = [entries[0]![0], entries.at(-1)![0]];
  let shared = 0;
  while (shared < first.length && first[shared] === last[shared]) shared++;
  return first.slice(0, first.lastIndexOf("/", shared - 1) + 1);
}
