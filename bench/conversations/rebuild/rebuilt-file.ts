// One file through a conversation, pieced together from all that was shown of it, early or late.
import type { Splice } from "../../offline/diff.ts";
import type { Shown } from "./shown.ts";

/** Versions of a file share their lines, so what a late read shows of a line holds for the earlier ones too. */
interface Line {
  text?: string;
  /** What stands in if the line is never shown. */
  guess?: string;
}

/** The file from one outside change to the next. */
interface Period {
  lines: Line[];
  /** The lines as the period began. Until the total is known, both lists grow at their ends. */
  readonly first: Line[];
  hasTotal: boolean;
}

/** A recording may name any number of lines, and each takes memory here. */
const MAX_LINES = 200_000;

const newPeriod = (): Period => ({ lines: [], first: [], hasTotal: false });
const textOf = ({ text, guess }: Line): string => text ?? guess ?? "";

function grow(period: Period, count: number): void {
  const added = Array.from({ length: count }, (): Line => ({}));
  period.lines = period.lines.concat(added);
  for (const line of added) period.first.push(line);
}

export const asLf = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r(?=\n|$)/g, "");

export class RebuiltFile {
  private readonly periods = [newPeriod()];
  private bom = "";
  private ending = "\n";

  private get now(): Period {
    return this.periods.at(-1)!;
  }

  /** Lines that contradict what is known mean an outside change, by a command or a person. False if it is too long. */
  observe({ lines, total, overflow }: Shown): boolean {
    const last = [...lines.keys()].reduce((most, line) => Math.max(most, line), 0);
    if ((total ?? last) > MAX_LINES || last > (total ?? last)) return false;
    const { hasTotal, lines: known } = this.now;
    const fitsLength = hasTotal
      ? (total ?? Math.max(last, known.length)) === known.length
      : (total ?? Infinity) >= known.length;
    const agrees = ([line, text]: [number, string]): boolean => (known[line - 1]?.text ?? asLf(text)) === asLf(text);
    if (!fitsLength || ![...lines].every(agrees)) this.periods.push(newPeriod());

    const { now } = this;
    grow(now, (total ?? last) - now.lines.length);
    now.hasTotal ||= total !== undefined;
    for (const [line, text] of lines) now.lines[line - 1]!.text = asLf(text);
    if (overflow && now.lines[last]) now.lines[last].guess = " ".repeat(overflow);
    if (lines.get(1)?.startsWith("\uFEFF")) this.bom = "\uFEFF";
    if (lines.values().next().value?.endsWith("\r")) this.ending = "\r\n";
    return true;
  }

  /** Fills in the lines of an `oldText` that reach past its diff's context, where it best fits one of the splices. */
  fit(oldText: string, splices: readonly Splice[]): void {
    const [quoted, { lines }] = [asLf(oldText).split("\n"), this.now];
    const scoreAt = (start: number): number =>
      quoted.reduce((score, part, index) => {
        const text = lines[start + index]?.text;
        if (text === undefined) return score;
        const fits =
          index === 0 ? text.endsWith(part) : index === quoted.length - 1 ? text.startsWith(part) : text === part;
        return fits ? score + part.length : -Infinity;
      }, 0);
    const starts = splices.flatMap(({ startLine }) =>
      [...Array(quoted.length + 1).keys()].map((above) => startLine - 1 - above),
    );
    const [best] = starts
      .map((start) => ({ start, score: start < 0 ? 0 : scoreAt(start) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
    if (!best) return;
    if (!this.now.hasTotal) grow(this.now, best.start + quoted.length - lines.length);
    for (const [index, line] of this.now.lines.slice(best.start, best.start + quoted.length).entries())
      line.guess = quoted[index];
  }

  apply(splices: readonly Splice[]): void {
    for (const { startLine, deleteCount, newLines } of splices.toReversed()) {
      const { lines } = this.now;
      const added = newLines.map((text) => ({ text }));
      this.now.lines = [...lines.slice(0, startLine - 1), ...added, ...lines.slice(startLine - 1 + deleteCount)];
    }
  }

  overwrite(content: string): void {
    const texts = content.split("\n");
    this.periods.push(newPeriod());
    this.observe({ lines: new Map(texts.map((text, index) => [index + 1, text])), total: texts.length });
  }

  knows(first: number, last: number): boolean {
    return this.now.lines.slice(first - 1, last).every(({ text }) => text !== undefined);
  }

  /** Gives the file as it is now, with all that is learnt of it by the time of asking. There is none if nothing is. */
  snapshot(): () => string | undefined {
    const { now } = this;
    const [{ lines }, grown] = [now, now.first.length];
    return () => {
      const texts = [...lines, ...now.first.slice(grown)].map(textOf);
      return texts.length > 0 ? this.bom + [...texts, ...(now.hasTotal ? [] : [""])].join(this.ending) : undefined;
    };
  }

  /** An outside change is mostly small, so a line not shown since is taken from before it, by the nearest landmark. */
  fillGaps(): void {
    for (const [index, period] of this.periods.entries()) {
      const { first: lines, hasTotal } = period;
      const earlier = this.periods[index - 1]?.lines.map(textOf) ?? [];
      const places = Map.groupBy(earlier.keys(), (at) => earlier[at]);
      const landmarks = lines.flatMap(({ text }, at) => {
        const [place, another] = places.get(text) ?? [];
        return place === undefined || another !== undefined ? [] : { at, shift: place - at };
      });
      landmarks.unshift({ at: -1, shift: 0 });
      if (hasTotal) landmarks.push({ at: lines.length, shift: earlier.length - lines.length });
      else if (lines.length > 0) grow(period, earlier.length - 1 - lines.length - landmarks.at(-1)!.shift);
      let nearest = 0;
      for (const [at, line] of lines.entries()) {
        while ((landmarks[nearest + 1]?.at ?? Infinity) - at < at - landmarks[nearest]!.at) nearest++;
        line.guess ??= earlier[at + landmarks[nearest]!.shift];
      }
    }
  }
}
