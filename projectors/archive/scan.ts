import { posix } from "node:path";
import { PassThrough } from "node:stream";
import type { Input, Scan, Section } from "../../core/api.ts";
import { Contents } from "./contents.ts";
import { type ArchiveBounds, isFolder, keyOf, type Member, spell } from "./member.ts";
import { open } from "./open.ts";

type ScanInput = Input<ArchiveBounds> & Scan;

/**
 * Runs in the isolated process. Gives each member under the folder asked for, in one pass, and then their names.
 * One member, or one compressed file, gives no section, and so is left to `project`.
 */
export default async function* scan(input: ScanInput, options: { nameEncoding?: string }): AsyncIterable<Section> {
  const { part = "", from, bounds } = input;
  const folder = keyOf(part.replace(/:?from=\d+$/, ""));
  const names = new Set<string>();
  let index = 0;
  for await (const member of membersOf(input, options)) {
    const key = keyOf(member.name);
    if (isFolder(member) || (folder && !key.startsWith(`${folder}/`))) continue;
    const name = spell(member.name);
    const part = name.startsWith('"') ? JSON.parse(name) : name;
    const problem =
      (names.has(name) ? "a repeated name" : new Contents([member]).entries[0]![1].problem) ??
      ((member.size ?? 0) > bounds.expandedBytes ? "over expandedBytes" : undefined);
    names.add(name);
    if (member.link || ++index < from) continue;
    if (problem) yield { index, part, skipped: problem };
    else yield { index, part, inner: { name: posix.basename(key), bytes: member.bytes() } };
  }
  const all = [...names];
  for (let at = 0; at < all.length; at += 1000)
    yield { index: ++index, part: input.part, text: all.slice(at, at + 1000).join("\n\n") };
}

/** A tar's members can be read only as they pass, so its parser waits for each to be taken. */
async function* membersOf(input: ScanInput, options: { nameEncoding?: string }): AsyncIterable<Member> {
  const passing = new PassThrough({ objectMode: true });
  const visit = (member: Member): Promise<void> => new Promise((taken) => passing.write({ member, taken }));
  const opening = open(input, options, { wanted: () => false, visit });
  Promise.allSettled([opening]).then(() => passing.end());
  for await (const { member, taken } of passing) {
    yield member;
    taken();
  }
  const opened = await opening;
  if ("archive" in opened && opened.archive.kind !== "tar") yield* opened.archive.members;
}
