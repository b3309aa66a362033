import type { Options, Projector } from "../../core/api.ts";
import type { ArchiveBounds } from "./member.ts";

interface ArchiveOptions extends Options<ArchiveBounds> {
  /** For member names that are not UTF-8. By default cp437 in a zip, as its format says, and Latin-1 in a tar. */
  readonly nameEncoding?: string;
}

export function archive(options: ArchiveOptions = {}): Projector<ArchiveBounds> {
  return {
    name: "archive",
    api: 1,
    summary: "archives (selector: member)",
    options,
    optionSchemas: { nameEncoding: { type: "string" } },
    match: {
      // The signatures catch zip's many other kin. Names are for files that start with a launcher, or are damaged.
      extensions: ".zip .jar .war .whl .pyz .tar .gz .tgz .bz2 .tbz .tbz2 .xz .txz .zst .tzst .deb".split(" "),
      magic: [
        "PK\x03\x04",
        "PK\x05\x06",
        "!<arch>\n",
        "\x1f\x8b\x08",
        "\xfd7zXZ\0",
        "\x28\xb5\x2f\xfd",
        // bzip2's first block: "BZh" alone could start a text.
        { offset: 4, bytes: "1AY&SY" },
        { offset: 257, bytes: "ustar\0" },
        { offset: 257, bytes: "ustar  \0" },
      ],
    },
    // A member's name may end like a line selection, so core takes one off only after a folder's slash.
    parts: { pattern: /^(?!.*\/(:from=\d+)?:[\d ,+@-]+$)/s, forms: "MEMBER, FOLDER/" },
    bounds: {
      inputBytes: 1 << 30,
      outputBytes: 2 << 20,
      timeoutMs: 30_000,
      memoryBytes: 1 << 30,
      expandedBytes: 1 << 30,
      members: 500_000,
      plainListing: 500,
      listingBytes: 5 << 10,
      folders: 50,
    },
    checks: {
      noTraversal: ({ part = "" }) =>
        /(^|[/\\])\.\.([/\\]|$)/.test(part) ? 'a path with ".." leads out of the archive, and is refused.' : undefined,
    },
    lends: new URL("./lend.ts", import.meta.url),
    project: (_input, context) =>
      context.isolate(new URL("./project.ts", import.meta.url), { nameEncoding: options.nameEncoding }),
    scan: (_input, context) =>
      context.isolate(new URL("./scan.ts", import.meta.url), { nameEncoding: options.nameEncoding }),
  };
}
