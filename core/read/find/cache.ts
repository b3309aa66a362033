import { createHash } from "node:crypto";
import { usesOffset } from "../../address/selector.ts";
import type { Setup } from "../../config/setup.ts";
import { readChunks } from "../../files/input.ts";
import { matches } from "../../plugins/match.ts";
import type { Descent } from "../descent.ts";
import type { Passage } from "./hits.ts";

/** What a passage costs beside its text. */
const PASSAGE_BYTES = 100;

interface Entry {
  readonly setup: Setup;
  readonly passages: readonly Passage[];
  readonly bytes: number;
}

/** The least recently used comes first. Entries are found by content, so they may outlive a conversation. */
const entries = new Map<string, Entry>();

/** One source's extracted text: `passages` if an earlier search cached it, or else `add` and `save` to cache it. */
export class CachedText {
  readonly passages: readonly Passage[] | undefined;
  private readonly key: string;
  private readonly setup: Setup;
  private readonly taken: Passage[] = [];
  private bytes = 0;

  /** Nothing for plain text, which is as quick to read again, nor for a source that can change behind its bytes. */
  static async of(descent: Descent, from: number): Promise<CachedText | undefined> {
    const { source, selector, budget } = descent;
    const { setup } = descent.registry;
    if (!source?.handle || source.size > setup.bounds.findCacheBytes * 4) return undefined;
    const projectors = setup.projectors.filter(({ parts, match }) => !parts?.required && matches(match, source));
    if (projectors.length === 0 || projectors.some(({ live }) => live)) return undefined;
    // A time stamp can stay the same through a change. The bytes cannot.
    const hash = createHash("sha256");
    for await (const chunk of readChunks(source.handle.fd, 0, source.size, budget.signal)) hash.update(chunk);
    const { name, mediaType, url, localPath, encoding } = source;
    const { used, part, lines, inView } = selector;
    // A line selection can turn a search from the view to the source.
    const place = [used, part, from, inView, Boolean(lines) || usesOffset(selector)];
    const key = JSON.stringify([hash.digest("hex"), name, mediaType, url, localPath, encoding, place]);
    return new CachedText(key, setup);
  }

  private constructor(key: string, setup: Setup) {
    this.key = key;
    this.setup = setup;
    const entry = entries.get(key);
    entries.delete(key);
    if (entry?.setup !== setup) return;
    entries.set(key, entry);
    this.passages = entry.passages;
  }

  add(passage: Passage): void {
    this.bytes += PASSAGE_BYTES + 2 * (passage.part.length + ("text" in passage ? passage.text.length : 0));
    if (this.bytes <= this.setup.bounds.findCacheBytes) this.taken.push(passage);
    else this.taken.length = 0;
  }

  save(): void {
    const { key, setup, taken, bytes } = this;
    if (bytes > setup.bounds.findCacheBytes) return;
    entries.set(key, { setup, passages: taken, bytes });
    let total = [...entries.values()].reduce((sum, entry) => sum + entry.bytes, 0);
    for (const [oldest, entry] of entries) {
      if (total <= setup.bounds.findCacheBytes) break;
      entries.delete(oldest);
      total -= entry.bytes;
    }
  }
}
