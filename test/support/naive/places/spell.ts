// How the model spells a request.
import { tagOf } from "../knowledge.ts";
import type { Random } from "../random.ts";
import { numberIn, type Sheet } from "./sheet.ts";
import type { Request, Span } from "./wish.ts";

const FILLER = { oldText: "", at: "", before: null, after: "", all: false, move: "", copy: null, indent: 0, paths: [] };

const OURS = { path: "path", oldText: "oldText", newText: "newText", anywhere: "replace_all" };
const OTHER_AGENTS = [
  { path: "file_path", oldText: "old_string", newText: "new_string", anywhere: "replace_all" },
  { path: "filePath", oldText: "oldString", newText: "newString", anywhere: "replaceAll" },
];

export function spell({ sheet, stances, wishes, renamedTo }: Request, random: Random): object {
  const keys = random.chance(90) ? OURS : random.pick(OTHER_AGENTS);
  const digits = random.pick([16, 16, 8, 6]);
  const tagFor = (one: Sheet): string | undefined => stances.get(one)?.tag?.slice(0, digits);
  const nameOf = (one: Sheet): string => (one === sheet || !tagFor(one) ? one.path : `${one.path}#${tagFor(one)}`);
  const placeOf = ({ sheet, first, last, texts }: Span): string =>
    texts?.join(" ... ") ??
    [...new Set([first, last])].map((at) => numberIn(stances.get(sheet)!.sighting, at)).join("-");

  const edits: object[] = wishes.map((wish) => {
    const { targets, side, span, oldText, all, anywhere, glob, typed, carry, source, indent } = wish;
    const ending = oldText === undefined && typed?.length && (typed.at(-1) === "" || random.chance(50)) ? "\n" : "";
    // Text at the margin stays there only if its place is quoted with indentation.
    const isOutdented = side === "at" && span?.texts && /^\S/m.test(typed?.join("\n") ?? "");
    const place = span ? (isOutdented ? "\t" : "") + placeOf(span) : "end";
    return {
      ...(keys === OURS && random.chance(15) && { ...FILLER, ...(!typed && { newText: random.pick(["", null]) }) }),
      ...(glob ? { paths: ["**/*.go"] } : targets.some((one) => one !== sheet) && { paths: targets.map(nameOf) }),
      ...(side && { [side]: Number(place) && random.chance(10) ? Number(place) : place }),
      ...(oldText && { [keys.oldText]: oldText }),
      ...(all && { [anywhere ? keys.anywhere : "all"]: true }),
      ...(typed && { [keys.newText]: typed.join("\n") + ending }),
      ...(carry && { [carry]: (source!.sheet === targets[0] ? "" : `${nameOf(source!.sheet)}:`) + placeOf(source!) }),
      ...(indent && { indent }),
    };
  });
  if (renamedTo) edits.unshift({ after: "end", move: sheet.path });
  const isFlat = keys !== OURS && edits.length === 1;
  return { [keys.path]: renamedTo ?? sheet.path, tag: tagFor(sheet), ...(isFlat ? edits[0] : { edits }) };
}

/** For the log of a dispute. */
export function describe({ sheet, first, last, texts }: Span, { stances }: Request): string {
  const { by, version } = stances.get(sheet)!.sighting;
  return texts?.join(" ... ") ?? `${first + 1}-${last + 1} of #${tagOf(sheet.versions[version]!)}, by ${by}`;
}

/** The patch of a request with one wish, for lines of the live file, and how many places its context fits. */
export function spellPatch({ sheet, wishes: [wish] }: Request, random: Random): { input: string; places: number } {
  const { first, last } = wish!.span!;
  const lines = sheet.live.lines.map(({ text }) => text);
  const [above, old] = [lines.slice(Math.max(0, first - random.below(4)), first), lines.slice(first, last + 1)];
  const signed = (sign: string, texts: readonly string[]): string[] => texts.map((text) => sign + text);
  const rows = [...signed(" ", above), ...signed("-", old), ...signed("+", wish!.typed!)];
  return {
    input: ["*** Begin Patch", `*** Update File: ${sheet.path}`, "@@", ...rows, "*** End Patch"].join("\n"),
    places: lines.filter((_, at) => [...above, ...old].every((text, offset) => lines[at + offset] === text)).length,
  };
}
