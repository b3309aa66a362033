import type { Options, Projector, ReadBounds } from "pi-splice";

/** An e-mail message as a mail program shows it, with its attachments as files to read in turn. */
export default function eml(options?: Options<ReadBounds>): Projector {
  return {
    name: "eml",
    api: 1,
    summary: "e-mail",
    match: { extensions: [".eml"], mediaTypes: ["message/rfc822"] },
    // What follows the colon is for the attachment's own projector, as in attachment=1:page=3.
    parts: { pattern: /^attachment=\d+(:.+)?$/, forms: "attachment=N, source" },
    bounds: { inputBytes: 64 << 20, outputBytes: 2 << 20, timeoutMs: 30_000, memoryBytes: 1 << 30 },
    options,
    // The parser holds the whole message and cannot be interrupted, so it runs in a child process.
    project: (_input, { isolate }) => isolate(new URL("./project.ts", import.meta.url)),
    // With no scan, core follows `project` into the attachment and searches that.
    scan: ({ part }, { isolate }) => (part ? undefined : isolate(new URL("./scan.ts", import.meta.url))),
  };
}
