import type { InnerProjection, Input, Projection, Section, Sections } from "../contract/reading.ts";
import { HEAD_BYTES } from "../files/encoding.ts";
import { createInput, readWhole } from "../files/input.ts";
import { OutOfRoom, Scratch, Spooled } from "../files/scratch.ts";
import { clip, messageOf } from "../messages/words.ts";
import type { Order, Packed, Reply } from "./isolate.ts";

const INPUT_FD = 4;
/** Sections go out once they are this long or this old, so that a deadline loses little. */
const BATCH = { characters: 256 << 10, ms: 50 };

type Load = (module: string) => Promise<(input: Input, options: unknown) => unknown>;

/** The child's side of `isolate`: runs the task and sends its replies. */
export async function serve(order: Order, load: Load): Promise<void> {
  const fail = (error: unknown): void => send({ error: clip(messageOf(error), 4000) });
  // Stream libraries throw from their callbacks, where no caller can catch.
  process.on("uncaughtException", fail);
  await answer(order, load).then(send, fail);
}

function send(reply: Reply): void {
  process.send?.(reply);
}

async function answer({ module, options, facts, folder, room }: Order, load: Load): Promise<Reply> {
  const scratch = new Scratch(room ?? Infinity, folder);
  const head = await readWhole(INPUT_FD, Math.min(facts.size, HEAD_BYTES));
  // JSON turned each unlimited bound into null.
  const bounds = { ...facts.bounds };
  for (const [name, value] of Object.entries(bounds)) Object.assign(bounds, { [name]: value ?? Infinity });

  const given = await (await load(module))(createInput({ ...facts, head, bounds }, INPUT_FD, scratch), options);
  if (facts.from === undefined) return { projection: await pack(given as Projection, scratch, bounds.outputBytes) };
  await sendSections((given ?? []) as Sections, scratch, bounds.outputBytes);
  return {};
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
    send({ batch: path });
    sentAt = performance.now();
  };
  try {
    for await (const section of sections) {
      const packed = await pack(section, scratch, outputBytes).catch((error): Section => {
        if (error instanceof OutOfRoom) throw error;
        return { part: section.part, index: section.index, skipped: messageOf(error) };
      });
      batch += `,${JSON.stringify(packed)}`;
      if (batch.length > BATCH.characters || performance.now() - sentAt > BATCH.ms) await flush();
    }
  } finally {
    if (batch) await flush();
  }
}
