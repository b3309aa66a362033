import { writeFileSync } from "node:fs";
import { constants, crc32, deflateRawSync, gzipSync } from "node:zlib";
import { type ZipEntry, zipOf } from "../../test/support/writers/zip-writer.ts";
import type { Case } from "./case.ts";

const MEBIBYTE = Buffer.alloc(1 << 20, "a");

function manyMembers(count: number): Buffer {
  const entries = Array.from({ length: count }, (_, number) => ({
    name: `project/module${number % 500}/source${number}.ts`,
    data: `export const number = ${number};\n`,
    method: 0,
  }));
  return zipOf(entries, { zip64: true });
}

/** One line of text. Flushed deflate blocks can be repeated, so it is never held unpacked. */
function bomb(mebibytes: number): ZipEntry {
  const block = deflateRawSync(MEBIBYTE, { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(mebibytes).fill(block), deflateRawSync("")]);
  let crc = 0;
  for (let done = 0; done < mebibytes; done++) crc = crc32(MEBIBYTE, crc);
  return { name: "bomb.txt", packed, crc, size: mebibytes * MEBIBYTE.length };
}

export default [
  { name: "Zip, listing of 10,000", path: "10k.zip", write: (file) => writeFileSync(file, manyMembers(10_000)) },
  { name: "Zip, listing of 100,000", path: "100k.zip", write: (file) => writeFileSync(file, manyMembers(100_000)) },
  {
    name: "Zip bomb, just under the limit",
    path: "1gb.zip",
    selector: "bomb.txt",
    write: (file) => writeFileSync(file, zipOf([bomb(1000)])),
  },
  {
    name: "Zip bomb, 4 GB declared as 1 MB",
    path: "4gb.zip",
    selector: "bomb.txt",
    write: (file) => writeFileSync(file, zipOf([{ ...bomb(4000), size: 1e6 }])),
  },
  {
    name: "Gzip bomb, 20 GB",
    path: "20gb.gz",
    write: (file) => writeFileSync(file, Buffer.concat(Array(20_000).fill(gzipSync(MEBIBYTE)))),
  },
] satisfies Case[];
