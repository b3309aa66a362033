import { rm } from "node:fs/promises";
import { partOf, type Selector } from "../../address/selector.ts";
import { createPacer } from "../../async/pace.ts";
import type { InnerProjection, Sections } from "../../contract/reading.ts";
import { isRefusal } from "../../contract/refusal.ts";
import { decode, HEAD_BYTES } from "../../files/encoding.ts";
import { Spooled } from "../../files/scratch.ts";
import { inEncoding, type Source } from "../../files/source.ts";
import { messageOf } from "../../messages/words.ts";
import { matches } from "../../plugins/match.ts";
import type { Answer, BoundedText } from "../../plugins/readers.ts";
import { crToLf } from "../../text/document.ts";
import { charsetOf, type Descent } from "../descent.ts";
import { chunksOf } from "../stream-lines.ts";
import type { Passage } from "./hits.ts";
import { Views } from "./views.ts";

/** Why a search ended early, the part that it had reached, and what would take it on from there. */
export interface Stop {
  readonly reason: string;
  readonly reached?: string;
  readonly onward?: { readonly part: string } | { readonly from: number };
}

/** Turns whatever the plugins give into passages. */
export class Extractor {
  stop: Stop | undefined;
  /** Something went wrong that may go right another time. */
  failed = false;
  /** Whether streamed text had bytes that did not decode, in which a phrase could not be found. */
  undecodable = false;
  private readonly emit: (passage: Passage) => void;

  constructor(emit: (passage: Passage) => void) {
    this.emit = emit;
  }

  /** Extracts the source that has been reached, or returns the answer if that is inner bytes or the source's own text. */
  async extract(descent: Descent, from = 1): Promise<Answer | undefined> {
    const at = { index: 0, done: 0, part: undefined as string | undefined };
    let isResumed = false;
    const take = (sections: Sections, selector: Selector, outputBytes: number, signal: AbortSignal) => {
      isResumed = from > 1;
      return this.scan(sections, descent.branch(selector, signal), outputBytes, from, at);
    };
    let answer: Answer;
    try {
      answer = await descent.ask({ from, take, hasBegun: () => at.index >= from });
    } catch (error) {
      if (at.index < from || descent.budget.signal.aborted || isRefusal(error, "changed")) throw error;
      // If one section took the whole of the time, the next call must not start with it again.
      if (at.done < from) this.skip(at.part ?? "", messageOf(error));
      this.stopAt(error, at.part, { from: Math.max(at.done, from) + 1 });
      return undefined;
    }
    const { projection, scanned } = answer;
    if (!projection || !("text" in projection)) return scanned ? undefined : answer;
    // A resumed scan with no sections has reached its end, unless it is that of a container around the source.
    if (!isResumed) await this.walk(descent.branch(answer.selector), projection);
    return undefined;
  }

  /** A source's own text, in flat memory. `enough` ends it early. */
  async stream(descent: Descent, part: string, enough?: () => boolean): Promise<void> {
    const decoder = new TextDecoder();
    const { source, selector, registry, budget } = descent;
    const passage = { part, line: 1, inView: selector.inView, style: "plain" } as const;
    for await (const chunk of chunksOf(source!, { registry, signal: budget.signal })) {
      budget.signal.throwIfAborted();
      const text = decoder.decode(chunk, { stream: true });
      this.undecodable ||= text.includes("\uFFFD");
      this.emit({ ...passage, text, continues: true });
      if (enough?.()) break;
    }
    this.emit({ ...passage, text: decoder.decode() });
  }

  private async scan(
    sections: Sections,
    descent: Descent,
    outputBytes: number,
    from: number,
    at: { index: number; done: number; part?: string },
  ): Promise<boolean> {
    const { selector, budget } = descent;
    const pace = createPacer(budget.signal);
    for await (const section of sections) {
      await pace();
      at.index = section.index ?? at.index + 1;
      if (at.index < from) continue;
      const part = partOf(selector, section.part);
      at.part = part;
      if ("skipped" in section) this.emit({ part, skipped: section.skipped });
      else if ("inner" in section) await this.member(descent, section.part, section.inner);
      else if (typeof section.text !== "string") throw new Error("a section must have text, inner or skipped.");
      else {
        const style = section.markdown ? "markdown" : "typeset";
        this.emit({
          part,
          text: section.text.slice(0, outputBytes),
          line: section.line,
          inView: selector.inView,
          style,
        });
        if (section.text.length > outputBytes) this.emit({ part, skipped: "the text past outputBytes" });
      }
      at.done = at.index;
    }
    return at.index > 0;
  }

  /** Text is searched as it is, even where a projector could render it: that would cost a process a member. */
  private async member(parent: Descent, name: string | undefined, inner: InnerProjection["inner"]): Promise<void> {
    const { selector, registry, budget } = parent;
    const { scratch, signal } = budget;
    const descent = parent.branch({ ...selector, part: name });
    const part = partOf(selector, name);
    let held: Buffer | Spooled | undefined;
    const enter = async (): Promise<Source> => {
      if (!(held instanceof Spooled)) held = await scratch.store(held!, Infinity, signal);
      await descent.enter(descent.selector, { ...inner, part: undefined, bytes: held });
      return descent.source!;
    };
    try {
      held = await scratch.hold(inner.bytes, signal);
      const source = held instanceof Spooled ? await enter() : await factsOf(inner, held);
      const projector = registry.setup.projectors.find(
        (plugin) => !plugin.parts?.required && source.size > 0 && matches(plugin.match, source),
      );
      if (projector && !(source.kind === "text" && projector.editable)) {
        if (!source.handle) await enter();
        await this.extractAll(descent);
      } else if (source.kind === "binary") this.emit({ part, skipped: "binary" });
      else {
        const asText = partOf(selector, name, projector && "source");
        if (held instanceof Spooled) return await this.stream(descent, asText);
        const { text, exact } = await decode(held, source.encoding);
        if (!exact) this.emit({ part: asText, skipped: `bytes that are not valid ${source.encoding}` });
        this.emit({
          part: asText,
          text: crToLf(text.replace(/^\uFEFF/, "")),
          line: 1,
          inView: selector.inView,
          style: "plain",
        });
      }
    } catch (error) {
      signal.throwIfAborted();
      budget.clock.assertTimeLeft();
      this.skip(part, messageOf(error));
    } finally {
      await descent.close();
      if (held instanceof Spooled) await rm(held.path, { force: true });
    }
  }

  /** Follows a source down to its text. A stop on the way is the failure of this source alone. */
  private async extractAll(descent: Descent): Promise<void> {
    const inner = new Extractor(this.emit);
    let answer = await inner.extract(descent);
    while (answer?.projection && "inner" in answer.projection) {
      await descent.enter(answer.selector, answer.projection.inner);
      answer = await inner.extract(descent);
    }
    this.failed ||= inner.failed;
    if (inner.stop) throw new Error(inner.stop.reason);
    if (!answer) return;
    const part = partOf(descent.selector);
    if (descent.source?.kind === "text") await this.stream(descent, part);
    else this.emit({ part, skipped: "binary" });
  }

  /** For a plugin with no scan: reads each view that its views offer. */
  private async walk(parent: Descent, first: BoundedText): Promise<void> {
    const views = new Views(parent.selector, first, this.emit);
    const pace = createPacer(parent.budget.signal);
    for (let part = views.next(); part !== undefined; part = views.next()) {
      await pace();
      const descent = parent.branch({ ...parent.selector, part, lines: undefined, fragment: undefined });
      try {
        parent.budget.clock.assertTimeLeft();
        const { selector, projection } = await descent.ask();
        if (projection && "text" in projection) views.add(part, projection);
        else if (projection && "inner" in projection) {
          await descent.enter(selector, projection.inner);
          await this.extractAll(descent);
        }
      } catch (error) {
        parent.budget.signal.throwIfAborted();
        const reached = partOf(parent.selector, part);
        if (!isRefusal(error, "timeout")) this.skip(reached, messageOf(error));
        else {
          for (const other of views.rest()) this.skip(partOf(parent.selector, other), "not reached");
          return this.stopAt(error, reached, { part: reached });
        }
      } finally {
        await descent.close();
      }
    }
  }

  private skip(part: string, why: string): void {
    this.failed = true;
    this.emit({ part, skipped: why });
  }

  private stopAt(error: unknown, reached: string | undefined, onward: Stop["onward"]): void {
    // Time, memory and the room to unpack start afresh with the next call. Any other fault would only recur.
    const canGoOn = isRefusal(error, "timeout") || isRefusal(error, "bound");
    this.stop = { reason: messageOf(error), reached, onward: canGoOn ? onward : undefined };
  }
}

/** As much of a source as it takes to tell what would read it. */
async function factsOf({ name, mediaType }: InnerProjection["inner"], bytes: Buffer): Promise<Source> {
  const known = { name, mediaType, size: bytes.length, head: bytes.subarray(0, HEAD_BYTES) };
  return inEncoding(known as Source, await charsetOf(mediaType));
}
