import { closeSync, constants, fstatSync, openSync } from "node:fs";
import type { InnerProjection, Input, Projection, Section, Sections } from "../contract/reading.ts";
import { isRefusal } from "../contract/refusal.ts";
import { HEAD_BYTES } from "../files/encoding.ts";
import { createInput, readWhole } from "../files/input.ts";
import { Scratch, Spooled } from "../files/scratch.ts";
import { changedMeanwhile, identityOf } from "../files/source.ts";
import { messageOf } from "../messages/words.ts";
import type { InputOrder, Packed } from "./isolate.ts";

/** Sections go out once they are this long or this old, so that a deadline loses little. */
const BATCH = { characters: 256 << 10, ms: 50 };

/** The child's side of `isolate`. The input is open only for as long as the call lasts. */
export default async function serve(
  run: (input: Input, options: unknown) => unknown,
  { facts, file, folder, room }: InputOrder,
  options: unknown,
): Promise<Packed<Projection>> {
  const scratch = new Scratch(room ?? Infinity, folder);
  // JSON turned each unlimited bound into null.
  const bounds = { ...facts.bounds };
  for (const [name, value] of Object.entries(bounds)) Object.assign(bounds, { [name]: value ?? Infinity });
  const over = new AbortController();
  // Non-blocking, in case a FIFO has taken the file's place.
  const fd = file ? openSync(file.path, constants.O_RDONLY | constants.O_NONBLOCK) : -1;
  try {
    if (file && identityOf(fstatSync(fd, { bigint: true })) !== file.identity) throw changedMeanwhile();
    const head = await readWhole(fd, Math.min(facts.size, HEAD_BYTES));
    const given = await run(createInput({ ...facts, head, bounds }, fd, scratch, over.signal), options);
    if (facts.from === undefined) return await pack(given as Projection, scratch, bounds.outputBytes);
    await sendSections((given ?? []) as Sections, scratch, bounds.outputBytes);
    return undefined;
  } finally {
    // The next call's input gets the same descriptor, so an input that a parser has kept must read no more.
    over.abort();
    if (file) closeSync(fd);
  }
}

async function pack<Value>(value: Value, scratch: Scratch, outputBytes: number): Promise<Packed<Value>> {
  const { inner, text } = (value ?? {}) as Partial<InnerProjection & { text: string }>;
  if (inner) {
    const held = await scratch.hold(inner.bytes);
    return { ...value, inner: { ...inner, bytes: held instanceof Spooled ? held : held.toString("base64") } };
  }
  // One character past the bound is enough for Pi's side to see that there was more.
  return (text ? { ...value, text: text.slice(0, outputBytes + 1) } : value) as Packed<Value>;
}

async function sendSections(sections: Sections, scratch: Scratch, outputBytes: number): Promise<void> {
  let batch = "";
  let sentAt = 0;
  const flush = async (): Promise<void> => {
    const json = `[${batch.slice(1)}]`;
    batch = "";
    const { path } = await scratch.unpack(Buffer.from(json));
    process.send?.({ batch: path });
    sentAt = performance.now();
  };
  try {
    for await (const section of sections) {
      const packed = await pack(section, scratch, outputBytes).catch((error): Section => {
        if (isRefusal(error, "bound")) throw error;
        return { part: section.part, index: section.index, skipped: messageOf(error) };
      });
      batch += `,${JSON.stringify(packed)}`;
      if (batch.length > BATCH.characters || performance.now() - sentAt > BATCH.ms) await flush();
    }
  } finally {
    if (batch) await flush();
  }
}
