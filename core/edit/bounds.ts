import { Refusal } from "../contract/refusal.ts";
import type { TextFile } from "../contract/shown.ts";
import type { EditBounds, Plan } from "../contract/writing.ts";
import { formatBytes } from "../messages/words.ts";

/** An editor is trusted code, but a slip in one must not reach a file. */
export function assertSound(plans: readonly Plan[], files: readonly TextFile[]): void {
  const sound =
    Array.isArray(plans) &&
    new Set(plans.map((plan) => plan.file)).size === plans.length &&
    plans.every((plan) => files.includes(plan.file) && plan.change?.before === plan.file.document);
  if (!sound)
    throw new TypeError("an editor must return one plan a file, with a change made from that file's document");
}

export function assertWithinBounds(plans: readonly Plan[], bounds: EditBounds): void {
  let [changes, removed, written] = [0, 0, 0];
  for (const { change } of plans) {
    for (const range of change.ranges()) {
      changes++;
      removed += Buffer.byteLength(change.before.slice(range.removed));
      written += Buffer.byteLength(change.after.slice(range.added));
    }
  }
  assertWithin(bounds, "changes", changes);
  assertWithin(bounds, "plannedBytes", Math.max(removed, written));
}

/** Core checks each plan. An editor calls this too, before it builds something that could be far too large. */
export function assertWithin(bounds: EditBounds, bound: "files" | "changes" | "plannedBytes", amount: number): void {
  const limit = bounds[bound];
  if (amount <= limit) return;
  throw new Refusal(
    "bound",
    bound === "plannedBytes"
      ? `The changed lines hold over ${formatBytes(limit)}. Split the call, or use a shell tool.`
      : `${amount} ${bound} are over the limit of ${limit}. Split the call.`,
  );
}
