// Bugs in what a read leaves out, and in the rules on where a number may come from.
import type { Mutant } from "./mutant.ts";

const CONVERSATIONS = "test/laws/conversations.test.ts";
const OTHER_NUMBERS = "test/editors/tagged/other-numbers.test.ts";
const REBUILD = "test/laws/rebuild.test.ts";

export const NUMBER_MUTANTS: readonly Mutant[] = [
  {
    name: "Reads: a result that an extension changed still counts",
    file: "core/read/repeats.ts",
    sound: "=== printed.rows[1] ?",
    broken: "?",
    suite: REBUILD,
  },
  {
    name: "Reads: lines that were left out count as printed",
    file: "core/read/show-text.ts",
    sound: "asked, page.printed,",
    broken: "asked, page.seen,",
    suite: REBUILD,
  },
  {
    name: "Reads: what was once sent is taken as still there",
    file: "core/pi/session/sent-reads.ts",
    sound: "[messages, undefined]",
    broken: "[[...this.messages, ...messages], undefined]",
    suite: REBUILD,
  },
  {
    name: "Reads: left-out lines get their new numbers for their old",
    file: "core/read/repeats.ts",
    sound: "[[was + EDGE, was + EDGE + lengthOf(now) - 1]]",
    broken: "[now]",
    suite: REBUILD,
  },
  {
    name: "Reads: a line that looks like a numbered row stays bare",
    file: "core/address/page.ts",
    sound: " && !LOOKS_NUMBERED.test(text)",
    broken: "",
    suite: REBUILD,
  },
  {
    name: "Reads: left-out lines give their new numbers",
    file: "editors/tagged/seen/label.ts",
    sound: "String(listed) === String(seen) ? undefined : listed",
    broken: "undefined",
    suite: "test/core/read/repeats.test.ts",
  },
  {
    name: "Numbers: a miscount that breaks the syntax lands",
    file: "core/edit/plan.ts",
    sound: "verdicts.some(({ broken }) => broken)",
    broken: "false",
    suite: "test/editors/tagged/results.test.ts",
  },
  {
    name: "Numbers: a compiler's raise no doubt",
    file: "editors/tagged/seen/timeline.ts",
    sound: 'by === "mention" || offered',
    broken: "offered",
    suite: OTHER_NUMBERS,
  },
  {
    name: "Numbers: those of sed -n raise no doubt",
    file: "core/watch/mentions.ts",
    sound: "mention.asked.push(",
    broken: "Array.of(",
    suite: OTHER_NUMBERS,
  },
  {
    name: "Numbers: a pipe's are taken for the file's",
    file: "editors/tagged/seen/numbers.ts",
    sound: "if (misnumbered) return misnumbered;",
    broken: "",
    suite: CONVERSATIONS,
  },
  {
    name: "Numbers: a piped row that fits by chance is trusted",
    file: "core/watch/other-tools.ts",
    sound: "renumbers(parts)",
    broken: "false",
    suite: OTHER_NUMBERS,
  },
  {
    name: "Numbers: a pipe's is trusted once its line has changed",
    file: "editors/tagged/seen/numbers.ts",
    sound: "!meaning || (line ===",
    broken: "!line || (line ===",
    suite: OTHER_NUMBERS,
  },
  {
    name: "Numbers: an older read's is forgotten under a newer tag",
    file: "editors/tagged/seen/meanings.ts",
    sound: " && wasEditedAway(line, version, known)",
    broken: "",
    suite: CONVERSATIONS,
  },
  {
    name: "Numbers: a line that an outside change hid counts as gone",
    file: "editors/tagged/seen/follow.ts",
    sound: "hunks !== undefined && ",
    broken: "",
    suite: OTHER_NUMBERS,
  },
  {
    name: "Numbers: a line that the running message replaced counts as gone",
    file: "editors/tagged/seen/follow.ts",
    sound: " && !isPending",
    broken: "",
    suite: OTHER_NUMBERS,
  },
  {
    name: "Numbers: a line that was moved counts as gone",
    file: "editors/tagged/plan/drafts.ts",
    sound: "staysInFile: owner === known",
    broken: "staysInFile: false",
    suite: OTHER_NUMBERS,
  },
  {
    name: "Numbers: a formatter's summary gives one",
    file: "core/watch/mentions.ts",
    sound: " || COUNT.test(row)",
    broken: "",
    suite: OTHER_NUMBERS,
  },
];
