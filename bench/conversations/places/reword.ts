// The same change as a recorded call, sent as places by a model that uses only what its context holds.
import { basename } from "node:path";
import { lengthOf, type Range } from "../../../core/text/ranges.ts";
import { linesOf, type Splice } from "../../offline/diff.ts";
import { tokensOf } from "../../offline/tokens.ts";
import { type Knowledge, type Numbering, numbersUnder, type Version } from "../knowledge.ts";
import type { Reworder, Rewording } from "../our-side.ts";
import type { Quote } from "../rebuild/quotes.ts";
import type { Stage } from "../stage.ts";
import { meaningOf } from "./meaning.ts";
import { byName, byNumber, byText, editsOf, type Namer, withMoves } from "./naming.ts";
import { type Block, carriedPieces, type Piece, typedPieces } from "./pieces.ts";
import { spansOf } from "./spans.ts";

/** The same for every tag, so that the latest wins a tie. */
const TAG_TOKENS = 8;

/** One way to send one recorded edit. */
interface Option {
  readonly edits: readonly object[];
  readonly splices: readonly Splice[];
  readonly isPlace: boolean;
  readonly needsTag?: boolean;
  /** Whether it means this change, where that takes more than counting lines. */
  isRight?(): Promise<boolean>;
}

const cheapestFirst = <Item>(items: Item[], price: (item: Item) => number): Item[] =>
  items.sort((a, b) => price(a) - price(b));

const splicesOf = (pieces: readonly Piece[]): Splice[] =>
  pieces.map(({ range, newLines, copy }) => ({
    startLine: range[0],
    deleteCount: lengthOf(range),
    newLines: newLines ?? Array(lengthOf(copy?.range ?? range)).fill(""),
  }));

class Author {
  private readonly version: Version;
  private readonly knowledge: Knowledge;
  private readonly stage: Stage;
  private readonly meanings = new Map<string, Promise<boolean>>();

  constructor(version: Version, knowledge: Knowledge, stage: Stage) {
    this.version = version;
    this.knowledge = knowledge;
    this.stage = stage;
  }

  /** Each edit goes the cheapest way, as recorded if no place is cheaper. A call has one tag, so each is tried. */
  async edit(path: string, quotes: readonly Quote[]): Promise<Rewording> {
    const { lines, text, file } = this.version;
    const spans = spansOf(lines, quotes).flatMap((span) => span ?? []);
    const sharesLine = spans.some((a) => spans.some((b) => a !== b && a.first <= b.last && b.first <= a.last));
    // Whole lines cannot change how a file ends.
    const isOpenEnded = !text.endsWith("\n") && spans.some(({ last }) => last === lines.length);
    if (spans.length < quotes.length || sharesLine || isOpenEnded) return {};
    const changes = spans.map(({ first, last, text }) =>
      trimmed(lines, { startLine: first, deleteCount: last - first + 1, newLines: linesOf(text) }),
    );
    const ways = changes.map((change) => [typedPieces(this.version, change), this.carried(change)]);

    const calls: (Rewording & { tokens: number })[] = [];
    for (const numbering of [undefined, ...this.knowledge.numberings(file)]) {
      const chosen: Option[] = [];
      for (const [index, change] of changes.entries()) {
        const recorded: Option = { edits: [quotes[index]!], splices: [change], isPlace: false };
        chosen.push(
          await this.cheapestRight(
            recorded,
            ways[index]!.flatMap((pieces) => this.optionsFor(change, pieces, numbering)),
          ),
        );
      }
      const tag = chosen.some(({ needsTag }) => needsTag) ? numbering?.tag : undefined;
      const args = { path, tag, edits: withMoves(chosen.flatMap(({ edits }) => edits) as never) };
      const splices = chosen.flatMap(({ splices }) => splices).sort((a, b) => a.startLine - b.startLine);
      const call = { tool: "edit", args: { ...args, path: this.stage.pathFor(path) } };
      calls.push({
        call: chosen.some(({ isPlace }) => isPlace) ? call : undefined,
        splices,
        tokens: this.tokensIn(args.edits) + (tag ? TAG_TOKENS : 0),
      });
    }
    return cheapestFirst(calls, ({ tokens }) => tokens)[0]!;
  }

  /** A new file that is partly made of blocks which the model has seen. */
  async create(path: string, content: string): Promise<Rewording> {
    if (!content.endsWith("\n") || /\r|^\uFEFF/.test(content)) return {};
    const change = { startLine: 1, deleteCount: 0, newLines: linesOf(content) };
    const recorded: Option = { edits: [{ content }], splices: [], isPlace: false };
    const pieces = this.carried(change);
    const { edits, isPlace } = await this.cheapestRight(
      recorded,
      pieces.some(({ copy }) => copy) ? this.optionsFor(change, pieces) : [],
    );
    return isPlace ? { call: { tool: "edit", args: { path: this.stage.pathFor(path), edits } } } : {};
  }

  private async cheapestRight(recorded: Option, others: readonly Option[]): Promise<Option> {
    for (const option of cheapestFirst([recorded, ...others], ({ edits }) => this.tokensIn(edits)))
      if (!option.isRight || (await option.isRight())) return option;
    return recorded;
  }

  private tokensIn(edits: readonly object[]): number {
    return tokensOf(this.stage.restore(JSON.stringify(edits)));
  }

  private carried(change: Splice): Piece[] {
    return carriedPieces(this.version, change, this.knowledge.files(), (block) => this.sourceOf(block) !== undefined);
  }

  private sourceOf({ version, range }: Block): string | undefined {
    if (!this.knowledge.holds(version, range)) return undefined;
    for (const numbering of this.knowledge.numberings(version.file)) {
      const numbers = numbersUnder(numbering, version, range);
      if (numbers) return `${this.stage.pathFor(numbering.path)}#${numbering.tag}:${byNumber(numbers)}`;
    }
    return undefined;
  }

  private optionsFor(change: Splice, pieces: readonly Piece[], numbering?: Numbering): Option[] {
    const { version, knowledge } = this;
    if (pieces.length === 0 || !pieces.every(({ range }) => knowledge.holds(version, range))) return [];
    let needsTag = false;
    const underTag: Namer = (range) => {
      const numbers = numbering && numbersUnder(numbering, version, range);
      if (numbers) needsTag ||= !range.every((line) => knowledge.isUnshifted(version, line));
      return numbers && byNumber(numbers);
    };
    const isPlain = pieces.every(({ indent, copy }) => !indent && !copy?.indent);
    return [underTag, byName(version), byText(version)].flatMap((name) => {
      const edits = editsOf(version, pieces, name, (block) => this.sourceOf(block));
      if (!edits) return [];
      const isNumbers = name === underTag;
      const isRight = isNumbers && isPlain ? undefined : () => this.means(change, pieces, isNumbers ? byNumber : name);
      return { edits, splices: splicesOf(pieces), isPlace: true, needsTag: isNumbers && needsTag, isRight };
    });
  }

  private means({ startLine, deleteCount, newLines }: Splice, pieces: readonly Piece[], name: Namer): Promise<boolean> {
    const { version } = this;
    const used = [...new Set([version, ...pieces.flatMap(({ copy }) => copy?.version ?? [])])];
    const pathOf = (each: Version): string => `f${used.indexOf(each)}/${basename(each.file)}`;
    const textOf = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join("");
    const edits = editsOf(version, pieces, name, (block) => `${pathOf(block.version)}:${byNumber(block.range)}`)!;
    const files = new Map(used.filter(({ text }) => text).map((each) => [pathOf(each), textOf(each.lines)]));
    const wanted = textOf([
      ...version.lines.slice(0, startLine - 1),
      ...newLines,
      ...version.lines.slice(startLine - 1 + deleteCount),
    ]);
    const key = JSON.stringify([startLine, edits]);
    if (!this.meanings.has(key))
      this.meanings.set(
        key,
        meaningOf(files, pathOf(version), edits).then((text) => text === wanted),
      );
    return this.meanings.get(key)!;
  }
}

/** Without the lines at its ends that it leaves as they were. A line that could be kept at either end is not. */
function trimmed(lines: readonly string[], { startLine, deleteCount, newLines }: Splice): Splice {
  const old = lines.slice(startLine - 1, startLine - 1 + deleteCount);
  const shorter = Math.min(old.length, newLines.length);
  const common = (at: (index: number) => number): number => {
    let count = 0;
    while (count < shorter && old.at(at(count)) === newLines.at(at(count))) count++;
    return count;
  };
  const [head, tail] = [common((index) => index), common((index) => -1 - index)];
  const [above, below]: Range = [Math.min(head, shorter - tail), Math.min(tail, shorter - head)];
  return {
    startLine: startLine + above,
    deleteCount: deleteCount - above - below,
    newLines: newLines.slice(above, newLines.length - below),
  };
}

export const asPlaces =
  (stage: Stage): Reworder =>
  async (action, version, knowledge) => {
    const author = new Author(version, knowledge, stage);
    if (action.tool === "edit") return author.edit(action.args.path, action.args.edits);
    return action.tool === "write" && action.before === undefined
      ? author.create(action.args.path, action.args.content)
      : {};
  };
