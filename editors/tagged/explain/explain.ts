// Puts all that is wrong with a call into the words of one refusal.
import { count, type EditContext, isRefusal, type Range, Refusal } from "../../../core/api.ts";
import { formatRanges, mergeRanges } from "../../../core/editing.ts";
import type { Reference, Task } from "../plan/tasks.ts";
import type { KnownFile } from "../seen/known-file.ts";
import type { Excerpt, Listing, Verdict } from "../seen/verdicts.ts";
import { Excerpts } from "./excerpts.ts";

const MAX_PROBLEMS = 8;
/** The faults whose offers are told apart by their text. A projector's are by their names. */
const SHOWS_OFFERS = ["several-lines", "part-of-line"];

/** A fault that was worded where it was found. Any line numbers in it are those of the live file. */
interface Fault {
  readonly code: "fault";
  readonly error: unknown;
  /** Places to show beside it, one of which the model can send as `at`. */
  readonly choices?: readonly Range[];
  /** Whether it quotes the file. By default a plain `Error` may, and a `Refusal` does not. */
  readonly quotes?: boolean;
  /** What it was found in. */
  readonly task?: Task;
  readonly reference?: Reference;
}

export type Problem = (Verdict | Fault) & {
  readonly known: KnownFile;
  /** For unseen lines that were to be deleted: the same place, spelt so that it needs no read. */
  readonly run?: string;
};

/** Every problem at once, which saves the model a round for each. */
export function refusalFor(problems: readonly Problem[], { readCall }: EditContext): Refusal {
  const excerpts = new Excerpts(readCall);
  const told = problems.slice(0, MAX_PROBLEMS);
  const rows = told.map((problem) => `${problem.known.file.path}: ${explain(problem, excerpts)}`);
  const rest = problems.slice(MAX_PROBLEMS);
  const isUnseen = rest.some(({ code }) => code.startsWith("unseen"));
  if (rest.length > 0)
    rows.push(
      `… and ${rest.length} more${isUnseen ? ", so it will not land yet. With oldText it needs no read" : ""}.`,
    );
  const quotes = [...new Set(told.filter(mayQuote).map(({ known }) => known.file))];
  const first = told[0]!;
  const code = first.code === "fault" && isRefusal(first.error) ? first.error.code : first.code;
  return new Refusal(code, rows.join("\n"), { quotes, shown: excerpts.shown });
}

function mayQuote(problem: Problem): boolean {
  if (problem.code !== "fault") return problem.code !== "past-the-end";
  const { quotes, error } = problem;
  return quotes ?? (!isRefusal(error) || Boolean(error.facts.quotes?.length || error.facts.offers?.length));
}

function explain(problem: Problem, excerpts: Excerpts): string {
  const { known } = problem;
  switch (problem.code) {
    case "unseen": {
      const numbers = formatRanges(mergeRanges(problem.listing.excerpts.map(({ lines }) => lines)));
      const rows = excerpts.lines(known, problem.listing);
      const advice = excerpts.wasCut ? "Send the read below first" : "If it is what you meant, resend this call";
      const run = problem.run ? `, or to delete them unread, send at: ${JSON.stringify(problem.run)}` : "";
      return `you have not seen line ${numbers}. ${advice}${run}.\n${rows}`;
    }
    case "unseen-declaration": {
      const rows = excerpts.lines(known, problem.listing);
      return `you have not seen all that you replace. ${excerpts.wasCut ? "Send the read below first" : "If you still mean to, resend this call"}.\n${rows}`;
    }
    case "misnumbered":
      return `${problem.label} could mean two places, as another tool gave that number to ${problem.line ? `line ${problem.line}` : "a line that has since changed"}. Resend with this tag, and the number of the one you mean:\n${excerpts.lines(known, problem.listing)}`;
    case "counted":
      return `this would ${problem.sign}, and you counted to its line numbers. Check them here, and resend:\n${excerpts.lines(known, problem.listing)}`;
    case "two-places": {
      const advice =
        problem.choices.length > 1
          ? "could mean two places, as lines have moved. Resend with the tag of the one you mean"
          : "is not where you saw it. If you mean these lines, resend with their tag";
      return [`${problem.label} ${advice}:`, ...problem.choices.map((one) => excerpts.lines(known, one))].join("\n");
    }
    case "stale": {
      const cause = problem.byUs ? "an earlier edit changed those lines" : "the file changed on disk";
      return `${problem.label} is stale: ${cause}. Resend with this tag and its numbers:\n${excerpts.lines(known, problem.listing)}`;
    }
    case "past-the-end":
      return `${problem.label} is past the end: ${problem.isTagged ? "that tag" : "it"} has ${count(problem.lineCount, "line")}. To append, send after: "end".`;
    case "unseen-pieces":
      return `you have not seen ${problem.pieces.map(({ name }) => name).join(", ")}. If it is what you meant, resend this call.\n${excerpts.pieces(known, problem.pieces)}`;
    case "moved-pieces":
      return `${problem.label} is not what you saw there. Resend with this tag, and the numbers of those that you mean:\n${excerpts.pieces(known, problem.pieces)}`;
    case "fault":
      return (problem.error as Error).message + numbersOf(problem, excerpts);
  }
}

/** Where the model holds other versions, it needs to know whose numbers a hint gives. */
function numbersOf(problem: Fault & Problem, excerpts: Excerpts): string {
  const { known, error, choices = [] } = problem;
  const { timeline, live, file } = known;
  const show = (listing: Omit<Listing, "version">): string => excerpts.lines(known, { version: live, ...listing });
  const endsOf = (places: readonly Range[]): Excerpt[] => places.map((lines) => ({ lines, endsOnly: true }));
  if (choices.length > 0)
    return ` Or send at, with the lines of one and this tag:\n${show({ excerpts: endsOf(choices), offered: choices })}`;

  // An offered place must land, and a replacement lands only on lines that were seen.
  const offered = (isRefusal(error) && error.facts.offers) || [];
  const shown = problem.reference?.use === "replace" ? offered.map((lines) => ({ lines })) : [];
  const listing = {
    excerpts: shown.length > 0 || !SHOWS_OFFERS.includes(Object(error).code) ? shown : endsOf(offered),
    offered,
    settles: mergeRanges(offered.flat().map((end) => [end, end])),
  };
  const holdsOthers = [...timeline.versions.keys()].some((digest) => digest !== live.digest);
  const tag = problem.reference?.tag;
  const retag = tag && known.tagged(tag) !== live ? "\nNumbers need this tag, not the one that you sent:" : "";
  if (listing.excerpts.length > 0) return `${retag}\n${show(listing)}`;
  const header = offered.length > 0 || (holdsOthers && mayQuote(problem)) ? show(listing) : "";
  return header && holdsOthers && !file.untagged ? `\nNumbers are those of ${header}.` : "";
}
