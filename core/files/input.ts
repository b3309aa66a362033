import { fstatSync, read, readSync } from "node:fs";
import { promisify } from "node:util";
import type { Input, Loan, ReadBounds } from "../contract/reading.ts";
import { crToLf } from "../text/document.ts";
import { decode, describeUndecodable } from "./encoding.ts";
import type { Scratch } from "./scratch.ts";
import type { SourceFacts } from "./source.ts";

const readAt = promisify(read);
const CHUNK_BYTES = 256 << 10;

/**
 * Every read names its position, so any number of readers, in any process, can share the descriptor.
 * With `reused`, each chunk overwrites the one before.
 */
export async function* readChunks(
  fd: number,
  start: number,
  end: number,
  signal?: AbortSignal,
  reused?: Buffer,
): AsyncIterable<Buffer> {
  for (let position = start; position < end; ) {
    signal?.throwIfAborted();
    const buffer = reused?.subarray(0, end - position) ?? Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
    const { bytesRead } = await readAt(fd, buffer, 0, buffer.length, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

export async function readWhole(fd: number, size: number): Promise<Buffer> {
  const buffer = Buffer.allocUnsafeSlow(size);
  let filled = 0;
  while (filled < size) {
    const { bytesRead } = await readAt(fd, buffer, filled, Math.min(size - filled, 1 << 30), filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return buffer.subarray(0, filled);
}

/** A small file as it is now, not as it was opened. This is synchronous, as our writes are, so none falls inside it. */
export function readAtOnce(fd: number): Buffer {
  const buffer = Buffer.allocUnsafeSlow(fstatSync(fd).size);
  let filled = 0;
  for (let count = 1; count > 0 && filled < buffer.length; filled += count)
    count = readSync(fd, buffer, filled, buffer.length - filled, filled);
  return buffer.subarray(0, filled);
}

export type InputFacts = SourceFacts & {
  readonly part?: string;
  readonly wantsView?: boolean;
  readonly from?: number;
  readonly bounds: ReadBounds;
  readonly loans?: Readonly<Record<string, Loan>>;
};

/** A projector's view of a source. It ends at the size that was checked against the bound, even if the file grows. */
export function createInput(facts: InputFacts, fd: number, scratch: Scratch, signal?: AbortSignal): Input {
  const { encoding, projectPath, loans, ...shown } = facts;
  const stream = (start = 0, end = facts.size): AsyncIterable<Buffer> =>
    readChunks(fd, start, Math.min(end, facts.size), signal);
  const start = async (size: number): Promise<Buffer> => {
    // After the deadline the descriptor's number may belong to another file.
    signal?.throwIfAborted();
    return readWhole(fd, Math.min(size, facts.size));
  };
  return {
    ...shown,
    bytes: () => start(facts.size),
    stream,
    async text(upTo) {
      const { text, exact } = await decode(await start(upTo ?? facts.size), encoding);
      if (exact || upTo !== undefined) return crToLf(text.replace(/^\uFEFF/, ""));
      throw new Error(projectPath ? `${describeUndecodable(encoding, projectPath)}.` : `not valid ${encoding}.`);
    },
    file: async () => (await scratch.store(stream(), Infinity, signal)).path,
    async borrow<Lent>(name: string) {
      if (!loans?.[name]) throw new Error(`no plugin named ${name} lends a function.`);
      const { module, ...lender } = loans[name];
      const { default: lent } = await import(module);
      return ((argument: unknown) => lent(argument, lender)) as Lent;
    },
  };
}
