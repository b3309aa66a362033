/** A deliberate bug: `sound` text, which is in `file` once, becomes `broken`. The tests in `suite` must notice. */
export interface Mutant {
  readonly name: string;
  readonly file: string;
  readonly sound: string;
  readonly broken: string;
  readonly suite: string;
}

const COMMIT = "test/faults/commit.test.ts";
const CONVERSATIONS = "test/laws/conversations.test.ts";

export const MUTANTS: readonly Mutant[] = [
  {
    name: "No last look before a rename",
    file: "core/edit/commit.ts",
    sound: "      await assertUntouched(current.loaded);\n",
    broken: "",
    suite: COMMIT,
  },
  {
    name: "The last look ignores the bytes",
    file: "core/edit/commit.ts",
    sound: "place.realPath || !now.bytes?.equals(bytes)",
    broken: "place.realPath || !now.bytes",
    suite: COMMIT,
  },
  {
    name: "A rollback skips the first file",
    file: "core/edit/commit.ts",
    sound: "writes.slice(0, done).entries()",
    broken: "writes.slice(1, done).entries()",
    suite: COMMIT,
  },
  {
    name: "Staged files stay after a failure",
    file: "core/files/staged-write.ts",
    sound: "if (pending) await rm(",
    broken: "if (!pending) await rm(",
    suite: COMMIT,
  },
  {
    name: "A failed write in place is not put back",
    file: "core/files/staged-write.ts",
    sound: "await restore(path, previous)",
    broken: "await Promise.resolve()",
    suite: COMMIT,
  },
  {
    name: "Every file is written in place",
    file: "core/files/staged-write.ts",
    sound: "stats.nlink > 1",
    broken: "stats.nlink > 0",
    suite: "test/faults/process.test.ts",
  },
  {
    name: "Hard links share no lock",
    file: "core/files/locks.ts",
    sound: "stats.nlink > 1",
    broken: "false",
    suite: "test/faults/locks.test.ts",
  },
  {
    name: "Locks are taken in the order of the call",
    file: "core/files/locks.ts",
    sound: "].sort();",
    broken: "];",
    suite: "test/faults/locks.test.ts",
  },
  {
    name: "New lines take the ending of line 1",
    file: "core/text/document.ts",
    sound: "this.crlf[Math.max(0, model)]",
    broken: "this.crlf[0]",
    suite: "test/laws/change.test.ts",
  },
  {
    name: "Text that does not fit its encoding is written",
    file: "core/files/encoding.ts",
    sound: "if (fits(text, bytes)) return bytes;",
    broken: "if (bytes) return bytes;",
    suite: CONVERSATIONS,
  },
  {
    name: "Undo overwrites a later change",
    file: "core/edit/undo.ts",
    sound: "file.digest !== digest || ",
    broken: "",
    suite: CONVERSATIONS,
  },
  {
    name: "Lines that undo puts back count as seen",
    file: "core/edit/undo.ts",
    sound: "restores: true",
    broken: "restores: false",
    suite: CONVERSATIONS,
  },
  {
    name: "An insertion maps through an edit at its boundary",
    file: "core/text/hunks.ts",
    sound: "length === 0 ? end >= start : end > start",
    broken: "end > start",
    suite: CONVERSATIONS,
  },
  {
    name: "Seen lines keep their numbers through an edit",
    file: "editors/tagged/history/ledger.ts",
    sound: "mapRanges(write.hunks, seenOf(write.from))",
    broken: "seenOf(write.from)",
    suite: CONVERSATIONS,
  },
  {
    name: "An outside change between two edits goes unnoticed",
    file: "editors/tagged/history/ledger.ts",
    sound: "if (write.from !== at) steps.push",
    broken: "if (false) steps.push",
    suite: CONVERSATIONS,
  },
  {
    name: "Recovery trusts one shortest diff",
    file: "editors/tagged/history/alignment.ts",
    sound: "ranks[rank] === undefined ? [i, j] : null",
    broken: "ranks[rank] ?? [i, j]",
    suite: "test/laws/recovery.test.ts",
  },
  {
    name: "Recovery looks only at the first line",
    file: "editors/tagged/history/recover.ts",
    sound: "together && offset < size",
    broken: "together && offset < 1",
    suite: CONVERSATIONS,
  },
  {
    name: "Recovery takes a copy for its altered original",
    file: "editors/tagged/history/recover.ts",
    sound: " && !this.isCopy(first, size, at)",
    broken: "",
    suite: "test/cases.test.ts",
  },
];
