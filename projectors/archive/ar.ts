import { bytesAt, cutShort, damaged, type Span, slice } from "./bytes.ts";
import { type Archive, type ArchiveBounds, assertCount, type Member, type Names } from "./member.ts";

export const AR_MAGIC = "!<arch>\n";
const HEADER_BYTES = 60;
const PATH_MAX = 4096;
const SYMBOL_INDEX = /^(\/|\/SYM64\/|__\.SYMDEF.*)$/;

/** The format of Debian packages and static libraries: members one after another, each behind a header of text. */
export async function openAr(ar: Span, names: Names, bounds: ArchiveBounds): Promise<Archive> {
  const members: Member[] = [];
  let longNames = "";
  for (let at = AR_MAGIC.length, headers = 1; at < ar.size; headers++) {
    const header = (await bytesAt(ar, at, HEADER_BYTES)).toString("latin1");
    if (header.length < HEADER_BYTES) throw cutShort("ar");
    if (!/^\d+ *`\n$/.test(header.slice(48))) throw damaged("ar", `header ${headers} does not parse`);
    const size = Number(header.slice(48, 58));
    let content = slice(ar, at + HEADER_BYTES, size);
    if (at + HEADER_BYTES + size > ar.size) throw cutShort("ar");
    at += HEADER_BYTES + size + (size % 2);

    let name = header.slice(0, 16).trimEnd();
    // GNU keeps long names in a member of their own, and BSD puts each before its content.
    if (name === "//") longNames = (await bytesAt(content, 0, size)).toString("latin1");
    else if (/^\/\d+$/.test(name))
      name = longNames
        .slice(Number(name.slice(1)))
        .slice(0, PATH_MAX)
        .split(/[\n\0]/, 1)[0]!;
    else if (/^#1\/\d+$/.test(name)) {
      const length = Math.min(Number(name.slice(3)), size);
      name = (await bytesAt(content, 0, Math.min(length, PATH_MAX))).toString("latin1").split("\0", 1)[0]!;
      content = slice(content, length, size - length);
    }
    if (name === "//" || SYMBOL_INDEX.test(name)) continue;
    const decoded = names.decode(Buffer.from(name.replace(/\/$/, ""), "latin1"));
    members.push({ name: decoded, size: content.size, bytes: () => content.stream() });
    assertCount(members.length, bounds);
  }
  return { kind: members[0]?.name === "debian-binary" ? "deb" : "ar", members };
}
