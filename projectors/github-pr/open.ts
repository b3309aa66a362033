import type { Address, Context, TextProjection } from "../../core/api.ts";
import { Gh, type GithubPrBounds } from "./gh.ts";
import { commits, overview } from "./overview.ts";
import { patches, undecoded } from "./patches.ts";

export function ghFor({ url, bounds }: Address<GithubPrBounds>, context: Context): Gh {
  const { hostname, pathname } = new URL(url);
  const [, owner = "", repo = "", , number = ""] = pathname.split("/");
  const host = hostname === "www.github.com" ? "github.com" : hostname;
  return new Gh({ host, owner, repo, number }, context, bounds.inputBytes);
}

export async function open(address: Address<GithubPrBounds>, context: Context): Promise<TextProjection> {
  const { part, bounds } = address;
  const gh = ghFor(address, context);
  if (!part) return overview(gh, bounds.listItems);
  if (part === "commits") return commits(gh, bounds.listItems);
  if (part !== "diff") return patches(gh, part);
  return gh.rest("", "application/vnd.github.diff").then(
    (text) => ({ kind: "diff", text, omissions: undecoded(text) }),
    // GitHub refuses a large diff. A fault that is not the diff's own fails the overview too.
    (error) => overview(gh, bounds.listItems, error.message),
  );
}
