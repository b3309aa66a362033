import type { Address, Context, Section, TextProjection } from "../../core/api.ts";
import type { GithubPrBounds } from "./gh.ts";
import { ghFor } from "./open.ts";
import { commits, overview } from "./overview.ts";
import { LISTED_FILES, pagesOfFiles, render } from "./patches.ts";

/** The discussion, the commits, and each file's patch, which GitHub lists even when it refuses the whole diff. */
export async function* scan(address: Address<GithubPrBounds>, context: Context): AsyncIterable<Section> {
  const gh = ghFor(address, context);
  const { listItems } = address.bounds;
  yield* sectionsOf(await overview(gh, listItems));
  yield* sectionsOf(await commits(gh, listItems), "commits");
  let files = 0;
  for await (const listed of pagesOfFiles(gh)) {
    files += listed.length;
    for (const file of listed) {
      const part = `diff:${file.filename}`;
      yield !file.patch && file.changes > 0 ? { part, skipped: "too large" } : { part, text: render(file), line: 1 };
    }
  }
  if (files >= LISTED_FILES) yield { skipped: `files past the ${LISTED_FILES} that GitHub lists` };
}

function* sectionsOf({ text, omissions = [] }: TextProjection, part?: string): Iterable<Section> {
  yield { part, text, line: 1 };
  // Those that name a selector are searched next.
  for (const { what, part } of omissions) if (!part && !what.includes("(selector ")) yield { skipped: what };
}
