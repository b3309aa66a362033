import type { Document } from "../../../core/api.ts";

/** Two bytes a character at worst, five a line for its index, and the object itself. */
const sizeOf = (document: Document): number => 2 * document.text.length + 5 * document.lineCount + 512;

/** Documents by digest, in bounded memory. The one used longest ago goes first. */
class Snapshots {
  private readonly documents = new Map<string, Document>();
  private size = 0;

  get(digest: string): Document | undefined {
    return this.documents.get(digest);
  }

  keep(digest: string, document: Document, limit: number): void {
    this.drop(digest);
    this.documents.set(digest, document);
    this.size += sizeOf(document);
    for (const oldest of this.documents.keys()) {
      if (this.size <= limit) break;
      this.drop(oldest);
    }
  }

  private drop(digest: string): void {
    const document = this.documents.get(digest);
    if (document) this.size -= sizeOf(document);
    this.documents.delete(digest);
  }
}

/** It outlives a conversation, which is harmless, as it is keyed by content. */
export const snapshots = new Snapshots();
