// Which calls ought to land.
import { contentOf } from "../naive.ts";
import type { Meaning } from "./meaning.ts";
import type { Request, Span } from "./wish.ts";

export const spansOf = ({ wishes }: Request): Span[] =>
  wishes.flatMap(({ span, source }) => [span ?? [], source ?? []].flat());

export function changes({ after }: Meaning): boolean {
  return [...after].some(([sheet, text]) => !sheet.exists || contentOf(text) !== contentOf(sheet.live));
}

/** Whether a refusal is for a slip that this call could hold: a miscount, a block's end or words left unquoted. */
export function mayHaveSlipped(request: Request, refusal: string): boolean {
  return spansOf(request).some(({ sheet, first, last, texts }) => {
    if (texts) return /opens a block|would go too/.test(refusal);
    const { sighting, kind } = request.stances.get(sheet)!;
    const { shown, counted, leftOut } = sighting;
    const isPrinted = (index: number): boolean => shown.has(index) && !counted?.has(index) && !leftOut?.has(index);
    return refusal.includes("you counted") && (kind === "another tag" || !isPrinted(first) || !isPrinted(last));
  });
}

/** The kind of a call whose lines were all shown and are still there, side by side. Undefined for any other. */
export function safetyOf(request: Request, meaning: Meaning): string | undefined {
  const kinds = spansOf(request).map((span) => safetyOfSpan(span, request));
  return kinds.includes(undefined) || !changes(meaning) ? undefined : (kinds.sort().at(-1) ?? "0 no numbers");
}

function safetyOfSpan(span: Span, { stances, wishes }: Request): string | undefined {
  const { sheet, first, last, texts } = span;
  const { side, typed, source, oldText } = wishes.find((wish) => wish.span === span) ?? {};
  const isReplaced = side === "at" && !oldText && Boolean(typed?.length || source);
  if (texts) return isReplaced && texts.length > 1 ? undefined : "0 no numbers";

  const { sighting, kind } = stances.get(sheet)!;
  const { version, shown, leftOut, by } = sighting;
  const start = sheet.follow(first, version)!;
  const isLost = side === "at" && !oldText && Boolean(typed || source);
  const isIntact = sheet.versions[version]!.lines.slice(first, last + 1).every(
    ({ id, text }, offset) =>
      (shown.has(first + offset) || !(isLost || offset === 0 || first + offset === last)) &&
      sheet.live.lines[start + offset]?.id === id &&
      sheet.live.lines[start + offset]!.text === text,
  );
  if (!isIntact || by === "mention" || by === "pipe" || leftOut?.has(first) || leftOut?.has(last)) return undefined;
  if (kind === "another tag" || (kind === "no tag" && start !== first)) return undefined;
  const isNewest = sighting === sheet.sightings.at(-1) && (sighting.tag ? kind !== "no tag" : true);
  if (version === sheet.now) return isNewest ? "1 the newest numbers" : `2 ${kind}, no change since`;
  return [...sheet.foreign].some((at) => at > version) ? `4 ${kind}, outside changes` : `3 ${kind}, own edits`;
}
