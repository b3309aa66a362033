// `add` means `Cart.add` only while nothing else has that name. It must not pass to it from an `add` that has gone.
import { type EditContext, type Named, Refusal } from "../../../../core/api.ts";
import { covers, mapRanges } from "../../../../core/editing.ts";
import type { KnownFile } from "../../seen/known-file.ts";
import type { Showing, Transition } from "../../seen/timeline.ts";
import { entriesOf, fullNameOf, headOf } from "./entries.ts";

const MAX_READS = 20;

/** One spelling for every way to qualify a name. */
const dotted = (name: string): string => `.${(name.replace(/^\w+=/, "").match(/[\p{L}\p{N}_$-]+/gu) ?? []).join(".")}`;

export async function refuseNamesake(
  place: string,
  named: Named,
  known: KnownFile,
  context: EditContext,
): Promise<void> {
  const [sent, whole] = [dotted(place), dotted(named.place)];
  if (sent === whole || !whole.endsWith(sent)) return;
  const isOther = (name: string): boolean => dotted(name) !== whole && dotted(name).endsWith(sent);
  const { showings, writes, versions } = known.timeline;
  const reads = showings.filter(({ isRequested }) => isRequested);
  const routeOf = ({ digest }: Showing): Transition[] => known.route(versions.get(digest)!);
  const showsIt = (read: Showing): boolean =>
    covers(
      routeOf(read).reduce((lines, { hunks }) => (hunks ? mapRanges(hunks, lines) : []), read.lines),
      headOf(named),
    );
  // Names that were removed before the model last read this declaration do not count.
  const since = reads.slice(-MAX_READS).findLast(showsIt);
  const steps = since ? routeOf(since) : writes;

  // Our edits by name record what they removed. For other changes, compare with the text that the model read.
  const read = since ?? reads.findLast(({ digest }) => digest !== known.live.digest);
  const document = read && known.document(read.digest);
  const namesIn = async (file = known.file): Promise<string[]> => {
    const entries = await entriesOf(file, context);
    return entries.filter(({ name }) => name === named.name).map((entry) => fullNameOf(entry, entries));
  };
  const mentions = ({ text } = known.file.document): number => text.split(named.name).length;
  const earlier = document && mentions(document) > mentions() ? await namesIn({ ...known.file, document }) : [];
  // With only one of them, it is this one under an earlier parent.
  const gone = [...steps.flatMap(({ gone = [] }) => gone), ...(earlier.length > 1 ? earlier : [])].findLast(isOther);
  if (gone !== undefined)
    throw new Refusal("ambiguous", `${gone} is gone. For the other of that name, send ${JSON.stringify(named.place)}.`);
}
