import { type Context, clip, formatBytes, isRefusal, type ReadBounds, Refusal } from "../../core/api.ts";

export interface GithubPrBounds extends ReadBounds {
  /** For each list of the overview: checks, reviews, threads, comments and files. */
  readonly listItems: number;
}

export interface Subject {
  readonly host: string;
  readonly owner: string;
  readonly repo: string;
  readonly kind: keyof typeof NOUNS;
  /** Of a pull request or an issue. */
  readonly number?: string;
}

const NOUNS = { pullRequest: "pull request", issue: "issue", file: "file" };

// Colour or a trace would spoil the output, whatever the user likes in a terminal.
const PLAIN_OUTPUT = {
  CLICOLOR_FORCE: undefined,
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
  DEBUG: undefined,
  GH_NO_UPDATE_NOTIFIER: "1",
};
const NOT_LOGGED_IN = 4;
/** Without it, a newer gh will not print text that holds a terminal's escapes. An older one does not know it. */
const ESCAPES = "--allow-escape-sequences";

/**
 * Asks GitHub about one subject through `gh api`. All of the answers share one budget. Its refusals have the codes
 * `no-gh`, if `gh` is missing or not logged in, and `not-found`.
 */
export class Gh {
  private readonly subject: Subject;
  private readonly context: Context;
  private readonly maxBytes: number;
  private received = 0;

  constructor(subject: Subject, context: Context, maxBytes: number) {
    this.subject = subject;
    this.context = context;
    this.maxBytes = maxBytes;
  }

  /** GETs the pull request's REST resource, or `suffix` below it. */
  async rest(suffix: string, accept = "application/vnd.github+json"): Promise<string> {
    return new TextDecoder().decode(await this.get(`pulls/${this.subject.number}${suffix}`, accept));
  }

  /** GETs a REST resource of the repository. */
  get(resource: string, accept: string): Promise<Uint8Array> {
    const { owner, repo } = this.subject;
    return this.api([`repos/${owner}/${repo}/${resource}`, "-H", `Accept: ${accept}`]);
  }

  /** Selects GraphQL `fields` of the pull request or issue. They may use the cursor `$after`. */
  async query<Fields>(fields: string, after?: string): Promise<Fields> {
    const { owner, repo, kind, number } = this.subject;
    const cursor = fields.includes("$after") ? ", $after: String" : "";
    const query = `query($owner: String!, $repo: String!${cursor}) {
      repository(owner: $owner, name: $repo) { ${kind}(number: ${number}) { ${fields} } }
    }`;
    // -f sends text as it is; -F would read a file for a value that starts with @.
    const variables = Object.entries({ query, owner, repo, after }).flatMap(([name, value]) =>
      value ? ["-f", `${name}=${value}`] : [],
    );
    return parseJson(new TextDecoder().decode(await this.api(["graphql", ...variables]))).data.repository[kind];
  }

  private async api(args: readonly string[]): Promise<Uint8Array> {
    const { status, stdout, stderr } = await this.context
      .run("gh", ["api", "--hostname", this.subject.host, ...args], PLAIN_OUTPUT)
      .catch((error) => {
        throw isRefusal(error, "not-installed") ? new Refusal("no-gh", error.message + this.withoutGh()) : error;
      });
    if (status !== 0 && stderr.includes(ESCAPES) && !args.includes(ESCAPES)) return this.api([...args, ESCAPES]);
    if (status !== 0) throw this.explain(status, stderr);
    this.received += stdout.length;
    if (this.received > this.maxBytes) throw new Error(`gh printed over ${formatBytes(this.maxBytes)} (inputBytes).`);
    return stdout;
  }

  private explain(status: number | null, stderr: string): Error {
    const { host, kind } = this.subject;
    if (status === NOT_LOGGED_IN || stderr.includes("HTTP 401")) {
      return new Refusal(
        "no-gh",
        `gh is not logged in. The user can run: gh auth login --hostname ${host}.${this.withoutGh()}`,
      );
    }
    if (/HTTP 404|Could not resolve to a/.test(stderr)) {
      return new Refusal("not-found", `no such ${NOUNS[kind]}, or gh's account may not see it.`);
    }
    return new Error(clip(stderr.trim().split("\n")[0]!, 200) || `gh failed with status ${status}.`);
  }

  private withoutGh(): string {
    const { host, owner, repo, number } = this.subject;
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
