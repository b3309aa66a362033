/** A deliberate bug: `sound` text, which is in `file` once, becomes `broken`. The tests in `suite` must notice. */
export interface Mutant {
  readonly name: string;
  readonly file: string;
  readonly sound: string;
  readonly broken: string;
  readonly suite: string;
}

const COMMIT = "test/faults/commit.test.ts";
const HISTORY = "test/faults/history.test.ts";
const PROCESS = "test/faults/process.test.ts";
const RECOVERY = "test/faults/recovery.test.ts";
const MISTAKES = "test/editors/tagged/mistakes.test.ts";
const PLACES = "test/laws/places.test.ts";
const CONVERSATIONS = "test/laws/conversations.test.ts";

export const MUTANTS: readonly Mutant[] = [
  {
    name: "No last look before a write",
    file: "core/edit/commit.ts",
    sound: "file, assertUntouched(current.loaded),",
    broken: "file, undefined,",
    suite: COMMIT,
  },
  {
    name: "The last look ignores the bytes",
    file: "core/edit/commit.ts",
    sound: "now?.bytes?.equals(bytes)",
    broken: "now?.bytes",
    suite: COMMIT,
  },
  {
    name: "A rollback skips the file that failed",
    file: "core/edit/commit.ts",
    sound: "back <= opened",
    broken: "back < opened",
    suite: COMMIT,
  },
  {
    name: "A rollback leaves the folders that it made",
    file: "core/edit/commit.ts",
    sound: "if (!file.before) removeFolders(file.folders);",
    broken: "",
    suite: COMMIT,
  },
  {
    name: "A file is created over another's",
    file: "core/files/in-place.ts",
    sound: '"wx"',
    broken: '"w"',
    suite: COMMIT,
  },
  {
    name: "A file is overwritten before it is grown",
    file: "core/files/in-place.ts",
    sound: "  writeRange(fd, after, shared, after.length);\n",
    broken: "  writeRange(fd, after, start, after.length);\n",
    suite: RECOVERY,
  },
  {
    name: "The log is not synced",
    file: "core/files/log/store.ts",
    sound: "fs.fsync(fd, (error) => (error ? reject(error) : resolve()))",
    broken: "resolve()",
    suite: COMMIT,
  },
  {
    name: "The log is readable by all",
    file: "core/files/log/store.ts",
    sound: "0o600",
    broken: "0o644",
    suite: COMMIT,
  },
  {
    name: "Recovery takes any mix of old and new for its own",
    file: "core/files/log/recovery.ts",
    sound: 'active.kind === "reverting"',
    broken: "true",
    suite: RECOVERY,
  },
  {
    name: "Recovery does not mark its way back",
    file: "core/files/log/recovery.ts",
    sound: 'activeName("reverting")',
    broken: 'activeName("call")',
    suite: RECOVERY,
  },
  {
    name: "Recovery overwrites a file that was saved later",
    file: "core/files/log/recovery.ts",
    sound: "OURS_MS = 60_000",
    broken: "OURS_MS = Infinity",
    suite: RECOVERY,
  },
  {
    name: "Recovery trusts a damaged log",
    file: "core/files/log/entry.ts",
    sound: "files.every(isWhole)",
    broken: "files.some(isWhole)",
    suite: RECOVERY,
  },
  {
    name: "An edit starts from a torn file",
    file: "core/files/log/write-log.ts",
    sound: "if (!abandoned) return await task();",
    broken: "if (!abandoned || calls) return await task();",
    suite: RECOVERY,
  },
  {
    name: "A stalled Pi loses its lock",
    file: "core/files/log/owner.ts",
    sound: "if (machine !== MACHINE) return",
    broken: "if (machine) return",
    suite: PROCESS,
  },
  {
    name: "A reused pid keeps a dead Pi's lock",
    file: "core/files/log/owner.ts",
    sound: "? now === birth :",
    broken: "? true :",
    suite: RECOVERY,
  },
  {
    name: "Hard links share no lock",
    file: "core/files/log/claim.ts",
    sound: "if (stats) keys.push",
    broken: "if (!stats) keys.push",
    suite: "test/faults/locks.test.ts",
  },
  {
    name: "Undo takes back another conversation's call",
    file: "core/files/log/history.ts",
    sound: "({ conversation }) => conversation === this.conversation",
    broken: "() => true",
    suite: HISTORY,
  },
  {
    name: "The log outgrows its total bound",
    file: "core/files/log/history.ts",
    sound: "all > logBytes",
    broken: "all < 0",
    suite: HISTORY,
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
    sound: "this.ends[Math.max(0, model)]",
    broken: "this.ends[0]",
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
    sound: " || loaded.file.digest !== logged.digests[1]",
    broken: "",
    suite: CONVERSATIONS,
  },
  {
    name: "Lines that undo puts back count as seen",
    file: "core/edit/undo.ts",
    sound: "registry, false)",
    broken: "registry, true)",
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
    file: "editors/tagged/seen/timeline.ts",
    sound: "mapRanges(write.hunks, this.versions.get(write.from)?.seen ?? [])",
    broken: "[...(this.versions.get(write.from)?.seen ?? [])]",
    suite: CONVERSATIONS,
  },
  {
    name: "An outside change between two edits goes unnoticed",
    file: "editors/tagged/seen/timeline.ts",
    sound: "if (write.from !== at) steps.push",
    broken: "if (false) steps.push",
    suite: CONVERSATIONS,
  },
  {
    name: "Recovery trusts one shortest diff",
    file: "editors/tagged/seen/alignment.ts",
    sound: "ranks[rank] === undefined ? [i, j] : null",
    broken: "ranks[rank] ?? [i, j]",
    suite: "test/laws/recovery.test.ts",
  },
  {
    name: "Recovery looks only at the first line",
    file: "editors/tagged/seen/outside-change.ts",
    sound: "together && offset < size",
    broken: "together && offset < 1",
    suite: CONVERSATIONS,
  },
  {
    name: "Recovery takes a copy for its altered original",
    file: "editors/tagged/seen/outside-change.ts",
    sound: " && !this.isCopy(first, size, at)",
    broken: "",
    suite: "test/cases.test.ts",
  },
  {
    name: "Places: a tag has no rival",
    file: "editors/tagged/seen/meanings.ts",
    sound: "rivalOf(end, tagged, history) ?? []",
    broken: "[]",
    suite: MISTAKES,
  },
  {
    name: "Places: a result gives the numbers that it did not show",
    file: "editors/tagged/seen/timeline.ts",
    sound: "record.listed ?? lines",
    broken: "lines",
    suite: MISTAKES,
  },
  {
    name: "Places: a block of the same length hides no shift",
    file: "editors/tagged/seen/follow.ts",
    sound: "!cutsShuffled && ",
    broken: "",
    suite: MISTAKES,
  },
  {
    name: "Places: oldText is not looked for as it was shown",
    file: "editors/tagged/seen/meanings.ts",
    sound: "fits(sent, then) || ",
    broken: "",
    suite: MISTAKES,
  },
  {
    name: "Places: a removed cell's twin stands in for it",
    file: "editors/tagged/seen/pieces.ts",
    sound: " && !texts.has(REMOVED)",
    broken: "",
    suite: MISTAKES,
  },
  {
    name: "Places: an indent's own edges vote on its unit",
    file: "editors/tagged/plan/indent.ts",
    sound: "if (step) vote(step, -1)",
    broken: "if (step) vote(step, 0)",
    suite: PLACES,
  },
  {
    name: "Places: a move leaves its lines behind",
    file: "editors/tagged/plan/drafts.ts",
    sound: "if (edit.move) this.linesOf",
    broken: "if (false) this.linesOf",
    suite: PLACES,
  },
  {
    name: "Places: no lines need to be seen",
    file: "editors/tagged/seen/numbers.ts",
    sound: "unseen.length === 0",
    broken: "unseen.length >= 0",
    suite: CONVERSATIONS,
  },
  {
    name: "Places: oldText stays put when lines come above it",
    file: "editors/tagged/plan/line-draft.ts",
    sound: "from: from + shift, to: to + shift",
    broken: "from, to",
    suite: CONVERSATIONS,
  },
];
