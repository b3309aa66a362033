import type { EditContext, TextFile } from "../../../core/api.ts";
import { parseDocument } from "../../../core/editing.ts";
import type { TaggedBounds } from "../bounds.ts";
import { planCall } from "./plan.ts";

const nothing = async (): Promise<undefined> => undefined;

/** The planner's first run is its slowest by far, so it is spent on a made-up text while the model thinks. */
export async function rehearse(
  file: TextFile,
  { bounds, signal }: { bounds: TaggedBounds; signal: AbortSignal },
): Promise<void> {
  const context: EditContext<TaggedBounds> = {
    bounds,
    signal,
    journal: { records: [], add() {} },
    offers: () => true,
    locate: nothing,
    outline: nothing,
    conventions: nothing,
    readCall: () => undefined,
  };
  const edits = [
    { at: "1", oldText: "a", newText: "c" },
    { at: "b", newText: "d" },
  ];
  await planCall({ path: file.path, edits }, [{ ...file, document: parseDocument("a\nb\n") }], context);
}
