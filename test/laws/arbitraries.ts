import * as fc from "fast-check";
import { newLine, saved } from "../support/naive/naive.ts";

/** Checks a property from a fixed seed. `LAW_RUNS` multiplies the runs, for a longer search. */
export const holds = (property, runs) =>
  fc.assert(property, { seed: 1, numRuns: runs * Number(process.env.LAW_RUNS ?? 1) });

const piece = fc.constantFrom("a", "b", "ab", " ", "\t", "}", "$&", "é", "e\u0301", "😀", "\u2028", "\u00A0", "\f");

/** Few and short, so that lines repeat. */
export const lineText = fc.string({ unit: piece, maxLength: 3 });

/** Any mix of endings, BOM and final newline. */
export const textOf = (line, maxLength = 8) =>
  fc
    .record({
      lines: fc.array(fc.tuple(line, fc.constantFrom("\n", "\r\n")), { maxLength, size: "max" }),
      bom: fc.boolean(),
      finalNewline: fc.boolean(),
    })
    .map(({ lines, ...rest }) => saved({ ...rest, encoding: "utf-8", lines: lines.map((pair) => newLine(...pair)) }));

export const text = textOf(lineText);

/** Content with characters that mean something only in some places: CR before LF or with no LF, and U+FEFF at the start. */
export const treacherous = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r", "\r\n", "\uFEFF"), maxLength: 8 });

/** A function from a line count to disjoint cuts that fit it. They may touch. */
export const cutsOf = (line) =>
  fc.array(fc.tuple(fc.nat(3), fc.nat(3), fc.array(line, { maxLength: 3 })), { maxLength: 4 }).map((steps) =>
    Object.assign(
      (lineCount) => {
        const cuts = [];
        let end = 0;
        for (const [skip, length, texts] of steps) {
          const at = Math.min(end + skip, lineCount);
          const count = Math.min(length, lineCount - at);
          if (count === 0 && (texts.length === 0 || (cuts.at(-1)?.count === 0 && at === end))) continue;
          cuts.push({ at, count, texts });
          end = at + count;
        }
        return cuts;
      },
      { toString: () => JSON.stringify(steps) },
    ),
  );

export const cuts = cutsOf(lineText);

export const toSplices = (list) =>
  list.map(({ at, count, texts }) => ({ startLine: at + 1, deleteCount: count, newLines: texts }));
