import type { Input } from "../../core/api.ts";

export type Chunks = AsyncIterable<Uint8Array>;

/** Bytes that can be read from any position. */
export type Span = Pick<Input, "size" | "stream">;

export const cutShort = (format: string): Error => new Error(`the ${format} data is cut short.`);

export const damaged = (format: string, cause: string): Error => new Error(`the ${format} data is damaged: ${cause}.`);

export function slice(span: Span, start: number, size: number): Span {
  return { size, stream: (from = 0, to = size) => span.stream(start + from, start + Math.min(to, size)) };
}

export async function collect(chunks: Chunks): Promise<Buffer> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}

/** Shorter than `size` where the span ends first. */
export function bytesAt(span: Span, start: number, size: number): Promise<Buffer> {
  return collect(span.stream(start, start + size));
}

/** At least the first `size` bytes, if there are so many, and the whole stream still unread. */
export async function peek(chunks: Chunks, size: number): Promise<[head: Buffer, whole: Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < size) {
    const { done, value } = await iterator.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* whole(): Chunks {
    yield head;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, whole()];
}

/** The bytes from `start` up to `end` of a stream that cannot seek. */
export async function* between(chunks: Chunks, start: number, end: number): Chunks {
  let position = 0;
  for await (const chunk of chunks) {
    if (position + chunk.length > start) yield chunk.subarray(Math.max(0, start - position), end - position);
    position += chunk.length;
    if (position >= end) return;
  }
}
