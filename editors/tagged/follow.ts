import type { Splice } from "../../core/api.ts";
import { mapSpan } from "../../core/editing.ts";
import type { Step } from "./ledger.ts";
import type { Recovery } from "./recover.ts";

/** Where a splice is in the live file, or else why it is lost and about where its lines were last known. */
export interface Followed {
  readonly startLine: number;
  readonly lost?: string;
}

/** Carries splices along a route: exactly through our own writes, and by their text through any other change. */
export function follow(
  splices: readonly Splice[],
  route: readonly Step[],
  recoveryOf: (step: Step) => Recovery | undefined,
): Followed[] {
  const followed: Followed[] = splices.map(({ startLine }) => ({ startLine }));
  for (const step of route) {
    const { hunks } = step;
    const recovery = hunks ? undefined : recoveryOf(step);
    for (const [index, { deleteCount }] of splices.entries()) {
      const { startLine } = followed[index]!;
      const next = hunks
        ? (mapSpan(hunks, startLine, deleteCount) ?? "an earlier edit touched that place")
        : (recovery?.follow(startLine, deleteCount) ?? "its old text is no longer held");
      if (typeof next === "number") {
        followed[index] = { startLine: next };
        continue;
      }
      followed[index] = { startLine, lost: hunks ? next : `the file changed on disk, and ${next}` };
      return followed;
    }
  }
  return followed;
}
