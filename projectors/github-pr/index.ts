import { lazy, type Opener, type Options } from "../../core/api.ts";
import type { GithubPrBounds } from "./gh.ts";

export interface GithubPrOptions extends Options<GithubPrBounds> {
  /** GitHub Enterprise hosts, beside github.com. `gh` sends its token to them. */
  readonly hosts?: readonly string[];
}

const load = lazy(() => import("./open.ts"));
const loadScan = lazy(() => import("./scan.ts"));

const REPOSITORY = String.raw`/[\w.-]+/[\w.-]+`;
const PULL = String.raw`${REPOSITORY}/pull/[1-9]\d{0,8}(/(files|changes|commits|checks))?`;
const ISSUE = String.raw`${REPOSITORY}/issues/[1-9]\d{0,8}`;
const FILE = `${REPOSITORY}/blob(/[^/?]+){2,}`;

/** Reads a pull request, an issue or a file through the user's own `gh`, so that private repositories work. */
export function githubPr(options: GithubPrOptions = {}): Opener<GithubPrBounds> {
  // A wrong option must reach the config's check, which names it, so nothing here may throw.
  const hosts = ["github.com", "www.github.com", options.hosts ?? []].flat();
  const anyHost = hosts.map((host) => String(host).replace(/\W/g, "\\$&")).join("|");
  const linkTo = (path: string): RegExp => new RegExp(`^https?://(${anyHost})(${path})/?(\\?.*)?$`, "i");
  return {
    name: "github-pr",
    api: 1,
    summary: "GitHub URLs",
    match: { url: linkTo(`${PULL}|${ISSUE}|${FILE}`) },
    // The lookbehind leaves a trailing line selection to core.
    parts: {
      pattern: /^commits$|^diff(:.+|-[\da-f]{64}[LR\d-]*)?$(?<!:\d[\d,+@ -]*)/s,
      forms: "diff, diff:PATH, commits",
      anyAt: linkTo(FILE),
    },
    bounds: { inputBytes: 16 << 20, outputBytes: 2 << 20, timeoutMs: 60_000, listItems: 1_000 },
    checks: {
      // Dots would steer the user's token to another part of the API.
      repositoryName: ({ url }) =>
        /^[^?]*(\/|%2f)(\.|%2e){1,2}([/?]|%2f|$)/i.test(url) ? "not a repository's name or path." : undefined,
    },
    needs: { programs: ["gh"] },
    options,
    optionSchemas: {
      hosts: {
        type: "array",
        items: { type: "string", description: "a host name", pattern: "^[A-Za-z0-9][A-Za-z0-9.-]*$" },
      },
    },
    open: async (address, context) => (await load()).open(address, context),
    async *scan(address, context) {
      if (!address.part && linkTo(PULL).test(address.url)) yield* (await loadScan()).scan(address, context);
    },
  };
}
