import { lazy, type Opener, type Options } from "../../core/api.ts";
import type { GithubPrBounds } from "./gh.ts";

export interface GithubPrOptions extends Options<GithubPrBounds> {
  /** GitHub Enterprise hosts, beside github.com. `gh` sends its token to them. */
  readonly hosts?: readonly string[];
}

const load = lazy(() => import("./open.ts"));
const loadScan = lazy(() => import("./scan.ts"));

const PULL_PATH = String.raw`/[\w.-]+/[\w.-]+/pull/[1-9]\d{0,8}(/(files|changes|commits|checks))?/?(\?.*)?`;

/** Reads a pull request through the user's own `gh`, so that private repositories work. */
export function githubPr(options: GithubPrOptions = {}): Opener<GithubPrBounds> {
  // A wrong option must reach the config's check, which names it, so nothing here may throw.
  const hosts = ["github.com", "www.github.com", options.hosts ?? []].flat();
  const anyHost = hosts.map((host) => String(host).replace(/\W/g, "\\$&")).join("|");
  return {
    name: "github-pr",
    api: 1,
    summary: "GitHub PR URLs",
    match: { url: new RegExp(`^https?://(${anyHost})${PULL_PATH}$`, "i") },
    // The lookbehind leaves a trailing line selection to core.
    parts: {
      pattern: /^commits$|^diff(:.+|-[\da-f]{64}[LR\d-]*)?$(?<!:\d[\d,+@ -]*)/s,
      forms: "diff, diff:PATH, commits",
    },
    bounds: { inputBytes: 16 << 20, outputBytes: 2 << 20, timeoutMs: 60_000, listItems: 1_000 },
    checks: {
      // Dots would steer the user's token to another part of the API.
      repositoryName: ({ url }) => (/^[^?]*\/\.\.?\//.test(url) ? "not a repository's name." : undefined),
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
      if (!address.part) yield* (await loadScan()).scan(address, context);
    },
  };
}
