import type { Input, Lender } from "../../core/api.ts";
import { type Chunks, damaged } from "./bytes.ts";
import { Contents } from "./contents.ts";
import { type ArchiveBounds, assertSize, isFolder, Names } from "./member.ts";
import { openZip } from "./zip.ts";

/** For formats that are zips: each file's path, and its bytes under the rules that a read of it would follow. */
export default async function membersOf(
  input: Input,
  { bounds, options }: Lender<ArchiveBounds, { nameEncoding?: string }>,
): Promise<Map<string, () => Chunks>> {
  const zip = await openZip({ ...input, bounds }, new Names(options?.nameEncoding ?? "cp437"));
  if (!zip) throw damaged("zip", "it has no directory");
  const contents = new Contents(zip.members);
  async function* bytesOf(key: string): Chunks {
    const { member } = contents.find(key);
    assertSize(member?.size ?? 0, bounds);
    yield* member?.bytes() ?? [];
  }
  return new Map(contents.entries.filter(([, member]) => !isFolder(member)).map(([key]) => [key, () => bytesOf(key)]));
}
