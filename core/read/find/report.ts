import type { ReadRequest } from "../../address/selector.ts";
import { clip, count, readCall } from "../../messages/words.ts";
import type { ReadResult } from "../result.ts";
import type { Stop } from "./extract.ts";
import type { Hits } from "./hits.ts";

/** Ends the selector of a search that goes on: the first hit to show and, after `@`, the first section to search. */
const CURSOR = /(?:^|:)hit=([1-9]\d{0,14})(?:@([1-9]\d{0,14}))?$/;

export function splitCursor(given: ReadRequest): { request: ReadRequest; hit: number; from: number } {
  const [, hit = 1, from = 1] = CURSOR.exec(given.selector ?? "") ?? [];
  const request = { ...given, selector: given.selector?.replace(CURSOR, "") || undefined };
  return { request, hit: Number(hit), from: Number(from) };
}

interface Findings {
  /** Without its cursor. */
  readonly request: ReadRequest;
  readonly from: number;
  readonly hits: Hits;
  readonly header: string;
  readonly rows: readonly string[];
  readonly stop?: Stop;
}

export function report({ request, from, hits, header, rows, stop }: Findings): ReadResult {
  const { path, ranges, offset, limit, find = "" } = request;
  const callFor = (selector: string): string => readCall({ path, selector, ranges, offset, limit, find });
  const callAt = (hit: number, section: number): string =>
    callFor([request.selector, `hit=${hit}${section > 1 ? `@${section}` : ""}`].filter(Boolean).join(":"));

  const { total, first, shown } = hits;
  const last = first + shown - 1;
  const more = shown > 0 && last < total;
  const all = `${count(total, "hit")}${stop ? " so far" : ""}`;
  const tally =
    total === 0
      ? `No hits${stop ? " so far" : ""}`
      : shown === total
        ? all
        : shown === 0
          ? `Only ${all}`
          : `${first}-${last} of ${all}`;
  const omissions = hits.skips.omissions();
  const notes = [
    ...omissions.map(({ what }) => `[Not searched, ${what}]`),
    `[${tally}${total === 0 ? adviceOn(find) : ""}${more ? `. More: ${callAt(last + 1, from)}` : ""}]`,
  ];
  if (stop) {
    const { reason, reached, onward } = stop;
    const call = onward && ` Go on: ${"from" in onward ? callAt(1, onward.from) : callFor(onward.part)}`;
    notes.push(`[Stopped${reached ? ` at ${clip(reached, 200)}` : ""}: ${clip(reason, 300)}${call ?? ""}]`);
  }
  const text = [header, ...rows, ...notes].join("\n");
  const bytes = Buffer.byteLength(rows.join("\n"));
  return {
    text,
    plain: [...rows, ...notes].join("\n"),
    details: {
      version: 1,
      kind: "search",
      lines: { shown: rows.length },
      bytes: { total: bytes, shown: bytes },
      truncated: more || stop !== undefined,
      omissions,
      summary: total === 0 ? tally : all,
    },
  };
}

/** Why a phrase may have missed. */
export function adviceOn(phrase: string): string {
  if (/\||\.[*+]|\\[bdsw.(]|^\^|\$$/.test(phrase)) return ". find is literal, not a pattern";
  return /\p{Lu}/u.test(phrase) ? ". In lower case, it would match any case" : "";
}
