import type { Plan } from "../../../core/api.ts";
import { formatRanges, lengthOf } from "../../../core/editing.ts";
import type { WriteFacts } from "../seen/label.ts";
import { search } from "./old-text.ts";
import { partlyQuoted } from "./quoted.ts";
import type { Task } from "./tasks.ts";

const LONG_LINES = 10;

/** If an `oldText` retyped many lines, adds the shorter edit to the result. That is worth saying once a conversation. */
export function withTip(plans: Plan[], tasks: readonly Task[]): Plan[] {
  for (const { edit, known } of tasks) {
    const { oldText = "", newText, all } = edit;
    const index =
      all || oldText.trim().split("\n").length < LONG_LINES
        ? -1
        : plans.findIndex(({ file, inner }) => file === known.file && !inner);
    const plan = plans[index];
    const [match, another] = (plan && search(oldText, plan.file.document, undefined, 2)?.occurrences) ?? [];
    if (!plan || !match || another) continue;
    // By lines, the same `newText` would drop the rest of a line that was quoted in part.
    if (partlyQuoted([{ ...match, text: "" }], plan.file.document).length > 0) continue;
    const hunks = plan.change
      .ranges()
      .filter(({ removed }) => removed[0] <= match.last + 1 && removed[1] >= match.first - 1);
    const [hunk] = hunks;
    if (!hunk) continue;
    const { removed, added } = hunk;
    const place = lengthOf(removed) > 0 ? `"at":"${formatRanges([removed])}"` : `"after":"${removed[1]}"`;
    const text = newText === "" || lengthOf(added) === 0 ? '""' : "…";
    const notes = [...plan.notes!, `next time, retype no old lines: this edit is {${place},"newText":${text}}`];
    return plans.with(index, { ...plan, notes, facts: { ...(plan.facts as WriteFacts), taught: true } });
  }
  return plans;
}
