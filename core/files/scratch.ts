import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { Refusal } from "../contract/refusal.ts";
import { formatBytes } from "../messages/words.ts";

type Bytes = Uint8Array | AsyncIterable<Uint8Array>;

const HELD_BYTES = 256 << 10;

/** Bytes that already lie in the scratch folder, so that handing them on costs no copy. */
export class Spooled implements AsyncIterable<Uint8Array> {
  readonly path: string;
  readonly size: number;

  constructor(path: string, size: number) {
    this.path = path;
    this.size = size;
  }

  [Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    return createReadStream(this.path)[Symbol.asyncIterator]();
  }
}

/** One read's private folder. Inner sources go to disk there, which keeps memory flat however they nest. */
export class Scratch {
  /** How much more may be unpacked. */
  room: number;
  private readonly capacity: number;
  private made: string | undefined;
  private removed = false;

  constructor(room: number, folder?: string) {
    this.room = room;
    this.capacity = room;
    this.made = folder;
  }

  get folder(): string {
    // A plugin that outlived its deadline must not bring the folder back.
    if (this.removed) throw new Error("The read is over");
    this.made ??= mkdtempSync(resolve(tmpdir(), "pi-splice-"));
    return this.made;
  }

  /** Stores an inner source, and charges it to the budget. */
  async unpack(bytes: Bytes, signal?: AbortSignal): Promise<Spooled> {
    const spooled = bytes instanceof Spooled ? bytes : await this.store(bytes, this.room, signal);
    this.room -= spooled.size;
    return spooled;
  }

  /** As `unpack`, but a few bytes stay in memory: an archive may have a hundred thousand small members. */
  async hold(bytes: Bytes, signal?: AbortSignal): Promise<Buffer | Spooled> {
    if (bytes instanceof Spooled) return bytes;
    const rest = (async function* () {
      yield* bytes instanceof Uint8Array ? [bytes] : bytes;
    })();
    const start: Uint8Array[] = [];
    for (let size = 0; size <= HELD_BYTES; ) {
      const { done, value } = await rest.next();
      if (done) return Buffer.concat(start);
      start.push(value);
      size += value.length;
    }
    async function* all(): AsyncIterable<Uint8Array> {
      yield* start;
      yield* rest;
    }
    return this.unpack(all(), signal);
  }

  async store(bytes: Bytes, limit: number, signal?: AbortSignal): Promise<Spooled> {
    const { capacity } = this;
    const path = join(this.folder, randomUUID());
    let size = 0;
    async function* counted(): AsyncIterable<Uint8Array> {
      for await (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
        size += chunk.length;
        if (size > limit) throw new Refusal("bound", `it unpacks to over ${formatBytes(capacity)} (unpackedBytes).`);
        yield chunk;
      }
    }
    await pipeline(counted, createWriteStream(path, { mode: 0o600, highWaterMark: 1 << 20 }), { signal });
    return new Spooled(path, size);
  }

  async remove(): Promise<void> {
    this.removed = true;
    if (this.made) await rm(this.made, { recursive: true, force: true, maxRetries: 3 });
  }
}
