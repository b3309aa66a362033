import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { folder } from "./project.ts";
import { listen } from "./server.ts";

export const by = (login, body, rest) => ({
  author: login && { login },
  createdAt: "2026-03-04T05:06:07Z",
  body,
  ...rest,
});

export const changed = (filename, rest) => ({
  filename,
  status: "modified",
  additions: 1,
  deletions: 1,
  changes: 2,
  patch: `@@ -1 +1 @@\n-old\n+new in ${filename}`,
  ...rest,
});

export const thread = (path, line, comments, rest) => ({
  path,
  line,
  originalLine: line,
  diffSide: "RIGHT",
  isResolved: false,
  isOutdated: false,
  opening: { nodes: [{ diffHunk: "@@ -1,2 +1,2 @@\n let total;\n+total = sum(prices);" }] },
  comments: { totalCount: comments.length, nodes: comments.slice(0, 100) },
  ...rest,
});

const PULL = {
  ...by("author", "Rounds once."),
  title: "Fix the total",
  state: "OPEN",
  isDraft: false,
  mergeable: "MERGEABLE",
  reviewDecision: null,
  baseRefName: "main",
  headRefName: "fix-total",
  headRefOid: "0123456789abcdef0123456789abcdef01234567",
  isCrossRepository: false,
  headRepositoryOwner: { login: "acme" },
  additions: 1,
  deletions: 1,
  files: [changed("src/cart.ts")],
  diff: "diff --git a/src/cart.ts b/src/cart.ts\n@@ -1 +1 @@\n-old\n+new\n",
};

/**
 * A GitHub that holds acme/shop, with pull request 7, issue 8 and `blobs` by `REF:PATH`, and
 * the real `gh` pointed at it: all of its traffic goes to this socket.
 * `intercept` may answer a request itself, with `[status, body]`.
 */
export async function mockGithub(overrides = {}, intercept = () => undefined) {
  const pull = { ...PULL, ...overrides };
  const requests = [];
  const server = createServer(async (request, response) => {
    const call = { url: request.url, headers: request.headers, ...JSON.parse((await text(request)) || "{}") };
    requests.push(call);
    const [status, body] = intercept(call) ?? (call.query ? graphql(pull, call) : rest(pull, call));
    const plain = typeof body === "string" || Buffer.isBuffer(body);
    response.writeHead(status, { "content-type": plain ? "text/plain" : "application/json; charset=utf-8" });
    response.end(plain ? body : JSON.stringify(body));
  });
  const { cwd, path, put } = folder();
  await listen(server, { path: path("socket") });
  put("config.yml", `version: "1"\nhttp_unix_socket: ${path("socket")}\n`);

  for (const name of Object.keys(process.env)) if (/^(GH|GITHUB)_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  const env = {
    GH_CONFIG_DIR: cwd,
    GH_TOKEN: "dummy",
    GH_ENTERPRISE_TOKEN: "dummy-enterprise",
    GH_TELEMETRY: "false",
    XDG_STATE_HOME: cwd,
    XDG_CACHE_HOME: cwd,
    // Keeps gh from the developer's keyring.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${path("no-bus")}`,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  return { requests };
}

function graphql(pull, { query, variables: { owner, repo, after } }) {
  const kind = /pullRequest(?=\(number: 7\))|issue(?=\(number: 8\))/.exec(query)?.[0];
  if (`${owner}/${repo}` !== "acme/shop" || !kind) {
    const errors = [{ type: "NOT_FOUND", message: "Could not resolve to a PullRequest with that number." }];
    return [200, { data: { repository: null }, errors }];
  }
  const answer = (fields) => [200, { data: { repository: { [kind]: fields } } }];
  const [, name, first] = /list: (\w+)\(first: (\d+)/.exec(query) ?? [];
  const commits = pull.commits && { totalCount: pull.commits.length };
  if (!name) return answer({ ...pull, commits, files: undefined, diff: undefined, changedFiles: pull.files.length });

  const asNode = (file) => ({ ...file, path: file.filename, changeType: file.status.toUpperCase() });
  const items = name === "files" ? pull.files.map(asNode) : (pull[name] ?? []);
  const start = Number(after ?? 0);
  const end = start + Number(first);
  const pageInfo = { hasNextPage: end < items.length, endCursor: String(end) };
  const list = { totalCount: items.length, pageInfo, nodes: items.slice(start, end) };
  if (name !== "contexts") return answer({ list });
  return answer({ commits: { nodes: [{ commit: { statusCheckRollup: items.length ? { list } : null } }] } });
}

function rest(pull, { url, headers }) {
  const { pathname, searchParams } = new URL(url, "http://github.test");
  if (pathname.endsWith("/repos/acme/shop/pulls/7") && headers.accept.includes("diff")) {
    const message = "Sorry, the diff exceeded the maximum number of files (300).";
    return pull.files.length > 300 ? [406, { message }] : [200, pull.diff];
  }
  const path = pathname.split("/repos/acme/shop/contents/")[1];
  const blob = path && pull.blobs?.[`${searchParams.get("ref")}:${decodeURIComponent(path)}`];
  if (blob && headers.accept.includes("raw")) return [200, blob];
  if (!pathname.endsWith("/repos/acme/shop/pulls/7/files")) return [404, { message: "Not Found" }];
  const [size, page] = ["per_page", "page"].map((name) => Number(searchParams.get(name)));
  return [200, pull.files.slice(0, 3_000).slice((page - 1) * size, page * size)];
}
