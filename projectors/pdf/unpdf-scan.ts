import type { Input, Scan, Section } from "../../core/api.ts";
import { attachmentSections } from "./attachments.ts";
import { scanPages } from "./scan.ts";
import { open, pagesOf } from "./unpdf.ts";

/** The default engine's text for `find`. It runs isolated. */
export default async function* scan(input: Input & Scan): AsyncIterable<Section> {
  const pdf = await open(input);
  yield* scanPages(await pagesOf(pdf, input.part), input, input.part ? undefined : attachmentSections(pdf));
}
