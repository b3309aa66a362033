import { partOf, type Selector, VIEW } from "../../address/selector.ts";
import type { BoundedText } from "../../plugins/readers.ts";
import type { Passage } from "./hits.ts";

/** The views of one source: those read so far, and the parts that they offer. Each is read once. */
export class Views {
  private readonly selector: Selector;
  private readonly emit: (passage: Passage) => void;
  private readonly firstLines: ReadonlySet<string>;
  private readonly known: Set<string | undefined>;
  /** The next to read is last. */
  private readonly pending: string[] = [];
  /** Parts that follow a view, and so cannot repeat the first. */
  private readonly sequels = new Set<string | undefined>();

  constructor(selector: Selector, first: BoundedText, emit: (passage: Passage) => void) {
    this.selector = selector;
    this.emit = emit;
    this.firstLines = new Set(first.text.split("\n").filter((line) => line.trim()));
    this.known = new Set([selector.part, "source", "raw", VIEW]);
    this.sequels.add(selector.part);
    this.add(selector.part, first);
  }

  add(part: string | undefined, { text, next, omissions = [] }: BoundedText): void {
    const whole = partOf(this.selector, part);
    const fresh = this.sequels.has(part) ? text : this.withoutRepeats(text);
    this.emit({ part: whole, text: fresh, line: 1, inView: this.selector.inView, style: "markdown" });
    for (const { what, part } of omissions) if (part === undefined) this.emit({ part: whole, skipped: what });
    if (next) this.sequels.add(next.part);
    const offered = [next?.part, ...omissions.map(({ part }) => part)].filter((part) => part !== undefined);
    for (const part of offered.filter((part) => !this.known.has(part) && this.known.add(part)).reverse())
      this.pending.push(part);
  }

  next(): string | undefined {
    return this.pending.pop();
  }

  rest(): string[] {
    return this.pending.toReversed();
  }

  /** A fuller view, such as all of a web page, holds the first again. Those lines are blanked, to count once. */
  private withoutRepeats(text: string): string {
    const { firstLines } = this;
    const lines = text.split("\n");
    const repeated = new Set(lines.filter((line) => firstLines.has(line))).size;
    const isFuller = repeated > 1 && repeated * 2 > firstLines.size;
    return isFuller ? lines.map((line) => (firstLines.has(line) ? "" : line)).join("\n") : text;
  }
}
