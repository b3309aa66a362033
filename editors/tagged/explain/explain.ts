// Puts all that is wrong with a call into the words of one refusal.
import { count, type EditContext, isRefusal, type Range, Refusal } from "../../../core/api.ts";
import { formatRanges, mergeRanges } from "../../../core/editing.ts";
import type { KnownFile } from "../seen/known-file.ts";
import type { Verdict } from "../seen/verdicts.ts";
import { Excerpts } from "./excerpts.ts";

const MAX_PROBLEMS = 8;

/** A fault that was worded where it was found. Any line numbers in it are those of the live file. */
interface Fault {
  readonly code: "fault";
  readonly error: unknown;
  /** Places to show beside it, one of which the model can send as `at`. */
  readonly choices?: readonly Range[];
}

export type Problem = (Verdict | Fault) & { readonly known: KnownFile };

/** Every problem at once, which saves the model a round for each. */
export function refusalFor(problems: readonly Problem[], { readCall }: EditContext): Refusal {
  const excerpts = new Excerpts(readCall);
  const told = problems.slice(0, MAX_PROBLEMS);
  const rows = told.map((problem) => `${problem.known.file.path}: ${explain(problem, excerpts)}`);
  if (problems.length > told.length) rows.push(`… and ${problems.length - told.length} more.`);
  const quotes = [...new Set(told.filter(mayQuote).map(({ known }) => known.file))];
  const first = told[0]!;
  const code = first.code === "fault" && isRefusal(first.error) ? first.error.code : first.code;
  return new Refusal(code, rows.join("\n"), { quotes, shown: excerpts.shown });
}

function mayQuote(problem: Problem): boolean {
  if (problem.code !== "fault") return problem.code !== "past-the-end";
  return !isRefusal(problem.error) || Boolean(problem.error.facts.quotes?.length);
}

function explain(problem: Problem, excerpts: Excerpts): string {
  const { known } = problem;
  switch (problem.code) {
    case "unseen": {
      const numbers = formatRanges(mergeRanges(problem.listing.excerpts.map(({ lines }) => lines)));
      return `you have not seen line ${numbers}. If it is what you meant, resend this call.\n${excerpts.lines(known, problem.listing)}`;
    }
    case "unseen-declaration":
      return `you have not seen all that you replace. If you still mean to, resend this call.\n${excerpts.lines(known, problem.listing)}`;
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
  const { known, choices = [] } = problem;
  const { timeline, live, file } = known;
  const show = (): string =>
    excerpts.lines(known, { version: live, excerpts: choices.map((lines) => ({ lines, endsOnly: true })) });
  if (choices.length > 0) return ` Or send at, with the lines of one and this tag:\n${show()}`;
  const holdsOthers = [...timeline.versions.keys()].some((digest) => digest !== live.digest);
  return holdsOthers && !file.untagged && mayQuote(problem) ? `\nNumbers are those of ${show()}.` : "";
}
