import type { Input, Projection } from "../contract/reading.ts";
import { HEAD_BYTES } from "../files/encoding.ts";
import { createInput, readWhole } from "../files/input.ts";
import { Scratch } from "../files/scratch.ts";
import { clip, messageOf } from "../text/words.ts";
import type { Order, Reply } from "./isolate.ts";

const INPUT_FD = 4;

type Load = (module: string) => Promise<(input: Input, options: unknown) => Projection | Promise<Projection>>;

/** The child's side of `isolate`: runs the task and sends one reply. */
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

  const projection = await (await load(module))(createInput({ ...facts, head, bounds }, INPUT_FD, scratch), options);
  if (projection && "inner" in projection) {
    const { bytes, ...inner } = projection.inner;
    const { path, size } = await scratch.unpack(bytes);
    return { inner, path, size };
  }
  // One character past the bound is enough for Pi's side to see that there was more.
  if (projection && "text" in projection)
    return { projection: { ...projection, text: projection.text.slice(0, bounds.outputBytes + 1) } };
  return { projection };
}
