import { type Address, type Context, isRefusal, type Opener, type TextProjection } from "../../core/api.ts";
import { file } from "./file.ts";
import { Gh, type GithubPrBounds, type Subject } from "./gh.ts";
import { linkOf } from "./link.ts";
import { commits, issue, overview } from "./overview.ts";
import { patches, undecoded } from "./patches.ts";

export function ghFor(
  { url, bounds }: Address<GithubPrBounds>,
  context: Context,
  kind: Subject["kind"] = "pullRequest",
): Gh {
  const { host, owner, repo, rest } = linkOf(url);
  return new Gh({ host, owner, repo, kind, number: rest[0] }, context, bounds.inputBytes);
}

export async function open(address: Address<GithubPrBounds>, context: Context): ReturnType<Opener["open"]> {
  const { section } = linkOf(address.url);
  if (section === "pull") return pullRequest(address, context);
  try {
    return await (section === "blob" ? file(ghFor(address, context, "file"), address) : issueOrPull(address, context));
  } catch (error) {
    // A public issue or file is still a web page, which the next opener fetches.
    if (isRefusal(error, "no-gh")) return undefined;
    throw error;
  }
}

/** They share one series of numbers, and GitHub sends a link to an issue on to the pull request of that number. */
function issueOrPull(address: Address<GithubPrBounds>, context: Context): Promise<TextProjection> {
  if (address.part) return pullRequest(address, context);
  return issue(ghFor(address, context, "issue"), address.bounds.listItems).catch((error) => {
    if (!isRefusal(error, "not-found")) throw error;
    return pullRequest(address, context).catch(() => Promise.reject(error));
  });
}

async function pullRequest(address: Address<GithubPrBounds>, context: Context): Promise<TextProjection> {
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
