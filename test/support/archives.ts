import { execFileSync } from "node:child_process";

export { fields, zipOf } from "./writers/zip-writer.ts";

const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 511)]);

/** One tar entry. `type` is the header's type flag, and `pax` goes in an extended header before it. */
export function tarEntry({ name, data = "", type = "0", link = "", size, pax, magic = "ustar\x0000" }) {
  const content = Buffer.from(data);
  const header = Buffer.alloc(512);
  Buffer.from(name).copy(header, 0, 0, 100);
  header.write("0000644", 100);
  header.write((size ?? content.length).toString(8).padStart(11, "0"), 124);
  header.write(`        ${type}${link}`, 148);
  header.write(magic, 257);
  const sum = header.reduce((total, byte) => total + byte);
  header.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  const extended = pax ? [tarEntry({ name: "pax", type: "x", data: Object.entries(pax).map(paxRecord).join("") })] : [];
  return Buffer.concat([...extended, header, padded(content)]);
}

/** A record starts with its own length, those digits included. */
function paxRecord([key, value]) {
  const text = ` ${key}=${value}\n`;
  const length = Buffer.byteLength(text);
  return length + String(length + String(length).length).length + text;
}

export const tarOf = (entries) => Buffer.concat([...entries.map(tarEntry), Buffer.alloc(1024)]);

/** Entries for `zipOf` or `tarOf`, from names and contents. */
export const entriesOf = (files) => Object.entries(files).map(([name, data]) => ({ name, data }));

/** What a compressor, such as xz, makes of `input`. */
export const packWith = (program, input, ...args) => execFileSync(program, ["-c", ...args], { input });

/** A result without its header. */
export const rowsOf = (text) => text.split("\n").slice(1);
