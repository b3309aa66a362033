import type { Input, Section } from "pi-splice";
import { attachmentsOf, parse, viewOf } from "./message.ts";

/** Runs in the isolated process. Core searches each attachment through its own projector. */
export default async function* scan(input: Input): AsyncIterable<Section> {
  const email = await parse(input);
  yield { text: (await viewOf(email, input)).text, markdown: true };
  for (const [at, inner] of attachmentsOf(email).entries()) yield { part: `attachment=${at + 1}`, inner };
}
