import { type Context, clip, formatBytes, isRefusal, type ReadBounds } from "../../core/api.ts";

export interface GithubPrBounds extends ReadBounds {
  /** For each list of the overview: checks, reviews, threads, comments and files. */
  readonly listItems: number;
}

export interface PullRequest {
  readonly host: string;
  readonly owner: string;
  readonly repo: string;
  readonly number: string;
}

// Colour or a trace would spoil the output, whatever the user likes in a terminal.
const PLAIN_OUTPUT = {
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
  DEBUG: undefined,
  GH_NO_UPDATE_NOTIFIER: "1",
};
const NOT_LOGGED_IN = 4;

/** Asks GitHub about one pull request through `gh api`. All of the answers share one budget. */
export class Gh {
  private readonly pull: PullRequest;
  private readonly context: Context;
  private readonly maxBytes: number;
  private received = 0;

  constructor(pull: PullRequest, context: Context, maxBytes: number) {
    this.pull = pull;
    this.context = context;
    this.maxBytes = maxBytes;
  }

  /** GETs the pull request's REST resource, or `suffix` below it. */
  rest(suffix: string, accept = "application/vnd.github+json"): Promise<string> {
    const { owner, repo, number } = this.pull;
    return this.api([`repos/${owner}/${repo}/pulls/${number}${suffix}`, "-H", `Accept: ${accept}`]);
  }

  /** Selects GraphQL `fields` of the pull request. They may use the cursor `$after`. */
  async query<Fields>(fields: string, after?: string): Promise<Fields> {
    const { owner, repo, number } = this.pull;
    const cursor = fields.includes("$after") ? ", $after: String" : "";
    const query = `query($owner: String!, $repo: String!${cursor}) {
      repository(owner: $owner, name: $repo) { pullRequest(number: ${number}) { ${fields} } }
    }`;
    // -f sends text as it is; -F would read a file for a value that starts with @.
    const variables = Object.entries({ query, owner, repo, after }).flatMap(([name, value]) =>
      value ? ["-f", `${name}=${value}`] : [],
    );
    return parseJson(await this.api(["graphql", ...variables])).data.repository.pullRequest;
  }

  private async api(args: readonly string[]): Promise<string> {
    const { status, stdout, stderr } = await this.context
      .run("gh", ["api", "--hostname", this.pull.host, ...args], PLAIN_OUTPUT)
      .catch((error) => {
        throw isRefusal(error, "not-installed") ? new Error(error.message + this.withoutGh()) : error;
      });
    if (status !== 0) throw new Error(this.explain(status, stderr));
    this.received += stdout.length;
    if (this.received > this.maxBytes) throw new Error(`gh printed over ${formatBytes(this.maxBytes)} (inputBytes).`);
    return new TextDecoder().decode(stdout);
  }

  private explain(status: number | null, stderr: string): string {
    const { host } = this.pull;
    if (status === NOT_LOGGED_IN || stderr.includes("HTTP 401")) {
      return `gh is not logged in. The user can run: gh auth login --hostname ${host}.${this.withoutGh()}`;
    }
    if (/HTTP 404|Could not resolve to a/.test(stderr)) return "no such pull request, or gh's account may not see it.";
    // Advice on gh's own flags is of no use to the reader.
    return clip(stderr.trim().split(/\n|; pass --/)[0]!, 200) || `gh failed with status ${status}.`;
  }

  private withoutGh(): string {
    const { host, owner, repo, number } = this.pull;
    return host === "github.com"
      ? ` If public, its diff is at https://${host}/${owner}/${repo}/pull/${number}.diff`
      : "";
  }
}

export function parseJson(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("GitHub's answer is not JSON.");
  }
}
