import { crc32 } from "node:zlib";

const UTF8_NAMES = 0x800;

/** A zip that holds one stored file. */
export function zipAround(name: string, content: Uint8Array): Buffer {
  const path = Buffer.from(name);
  const words = (...values: number[]): Buffer => Buffer.from(new Uint32Array(values).buffer);
  const halves = (...values: number[]): Buffer => Buffer.from(new Uint16Array(values).buffer);
  const facts = [halves(10, UTF8_NAMES, 0, 0, 33), words(crc32(content), content.length, content.length, path.length)];
  const member = Buffer.concat([words(0x04034b50), ...facts, path, content]);
  const directory = Buffer.concat([words(0x02014b50), halves(10), ...facts, Buffer.alloc(14), path]);
  const end = [words(0x06054b50, 0), halves(1, 1), words(directory.length, member.length), halves(0)];
  return Buffer.concat([member, directory, ...end]);
}
