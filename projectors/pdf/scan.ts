import type { Input, Scan, Section } from "../../core/api.ts";
import { DamagedError, isCutShort } from "./errors.ts";
import { type Pages, selectPages, viewOf } from "./pages.ts";

/** A section for each selected page, then those of `more`. Pages before `from` are not parsed. */
export async function* scanPages(
  pages: Pages,
  input: Input & Scan,
  more?: AsyncIterable<Section>,
): AsyncIterable<Section> {
  const view = viewOf(input.part);
  let index = 0;
  for (const page of selectPages(input.part, pages.total)) {
    if (++index < input.from) continue;
    const place = { part: `${view}=${page}`, index };
    const read = await pages
      .read(page)
      .catch((error) => (error instanceof DamagedError ? undefined : Promise.reject(error)));
    // A read of the page starts with its heading.
    if (read?.text) yield { ...place, text: read.text, line: 2 };
    else if (!read || read.gaps?.has("damaged")) yield { ...place, skipped: "damaged" };
    else yield read.gaps?.size === 0 || view === "links" ? { ...place, text: "" } : { ...place, skipped: "no text" };
  }
  for await (const section of more ?? []) yield { ...section, index: ++index };
  if (await isCutShort(input)) yield { skipped: "cut short", index: index + 1 };
}
