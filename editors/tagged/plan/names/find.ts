// From a name to its place, by the rules that names have beyond `locate`.
import type { EditContext, Named, TextFile } from "../../../../core/api.ts";
import { ELLIPSIS } from "../finder.ts";
import type { Placed, PlacedLines } from "../placed.ts";
import type { Reference } from "../tasks.ts";
import { entriesIn } from "./entries.ts";
import type { Items } from "./items.ts";
import { refuseNamesake } from "./short-names.ts";

/** Undefined if `items` has a doubt about it. */
export async function findName(
  reference: Reference,
  items: Items,
  context: EditContext,
  locate: (reference: Reference) => Promise<Placed>,
): Promise<Placed | undefined> {
  const { known, use, newText } = reference;
  const place = await items.placeOf(reference);
  const ends = ELLIPSIS.test(reference.place) ? reference.place.split(ELLIPSIS) : [];
  if (place === undefined || !(await items.admitsRun(reference, ends))) return undefined;
  const found = await locate({ ...reference, place });
  if ("pieces" in found || !found.named) return found;
  const { named } = found;
  if (ends.length === 0) await refuseNamesake(place, named, known, context);
  for (const end of ends) {
    const own = await items.find(end, known.live);
    if (own) await refuseNamesake(end, own, known, context);
    if (own?.item && use === "delete" && end === ends[0]) await items.requireSeen({ ...named, place });
  }
  if (found.part && !named.item && use === "replace") await items.requireSeen(named);
  if (found.part || named.item) return { ...found, isChecked: true };
  return (newText && (await renaming(found, named, newText, known.file, context))) || found;
}

/** A lone heading in place of a section's takes only the heading's lines, so the section need not have been seen. */
async function renaming(
  found: PlacedLines,
  { heading, lines }: Named,
  newText: string,
  file: TextFile,
  context: EditContext,
): Promise<PlacedLines | undefined> {
  if (!heading) return undefined;
  const [first, second] = await entriesIn(newText.trim(), file, context);
  if (second || first?.lines[0] !== 1 || first.heading?.[1] !== newText.trim().split("\n").length) return undefined;
  const hasLabel = first.heading[0] > 1;
  return { ...found, lines: [hasLabel ? lines[0] : heading[0], heading[1]], isRenamed: true, isChecked: true };
}
