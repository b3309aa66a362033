import type { Gh } from "./gh.ts";

/** A deleted account is null. */
export type Author = { readonly login: string } | null;

export interface Summary {
  readonly title: string;
  readonly body: string;
  readonly author: Author;
  readonly createdAt: string;
  readonly state: string;
  readonly isDraft: boolean;
  readonly mergeable: string;
  readonly reviewDecision: string | null;
  readonly baseRefName: string;
  readonly headRefName: string;
  readonly headRefOid: string;
  readonly isCrossRepository: boolean;
  readonly headRepositoryOwner: Author;
  readonly additions: number;
  readonly deletions: number;
  readonly changedFiles: number;
}

/** What the page's sidebar shows. */
export interface Sidebar {
  readonly commits: { readonly totalCount: number };
  readonly labels: List<{ readonly name: string }> | null;
  readonly assignees: List<Author>;
  readonly reviewRequests: List<{
    readonly requestedReviewer: { readonly login?: string; readonly slug?: string } | null;
  }> | null;
  readonly closingIssuesReferences: List<{ readonly url: string }> | null;
  readonly milestone: { readonly title: string } | null;
  readonly autoMergeRequest: { readonly mergeMethod: string } | null;
  readonly mergedBy: Author;
  readonly closedAt: string | null;
}

export interface Issue extends Comment, Pick<Sidebar, "labels" | "assignees" | "milestone" | "closedAt"> {
  readonly title: string;
  readonly state: string;
  readonly stateReason: string | null;
}

export interface Commit {
  readonly commit: {
    readonly oid: string;
    readonly message: string;
    readonly authoredDate: string;
    readonly author: { readonly name: string | null } | null;
  };
}

export interface Comment {
  /** Why the page folds it away, such as "outdated". */
  readonly minimizedReason?: string | null;
  readonly author: Author;
  readonly createdAt: string;
  readonly body: string;
}

export interface Review extends Comment {
  readonly state: string;
}

export interface Thread {
  readonly path: string;
  readonly line: number | null;
  readonly originalLine: number | null;
  /** Of a thread on several lines. */
  readonly startLine: number | null;
  readonly originalStartLine: number | null;
  readonly diffSide: string;
  readonly isResolved: boolean;
  readonly isOutdated: boolean;
  readonly opening: { readonly nodes: readonly { readonly diffHunk: string }[] };
  readonly comments: List<Comment>;
}

/** A check run, which has a `conclusion` once it ends, or a commit status, which has a `state`. */
export interface Check {
  readonly name: string;
  readonly conclusion?: string | null;
  readonly state?: string;
  readonly detailsUrl: string | null;
  readonly description?: string | null;
  readonly startedAt?: string | null;
  readonly createdAt?: string;
  readonly checkSuite?: {
    readonly workflowRun: { readonly event: string; readonly workflow: { readonly name: string } } | null;
  };
}

export interface ChangedFile {
  readonly path: string;
  readonly changeType: string;
  readonly additions: number;
  readonly deletions: number;
}

export interface List<Item> {
  readonly totalCount: number;
  readonly nodes: readonly Item[];
}

interface Page<Item> extends List<Item | null> {
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string };
}

const COMMENT = "author { login } createdAt body";

export const SUMMARY = `title ${COMMENT} state isDraft mergeable reviewDecision baseRefName headRefName headRefOid
  isCrossRepository headRepositoryOwner { login } additions deletions changedFiles`;

const some = (connection: string, fields: string): string =>
  `${connection}(first: 100) { totalCount nodes { ${fields} } }`;

const TRIAGE = `closedAt milestone { title } ${some("labels", "name")} ${some("assignees", "login")}`;

export const ISSUE = `title ${COMMENT} state stateReason ${TRIAGE}`;

export const SIDEBAR = `${TRIAGE} commits { totalCount } autoMergeRequest { mergeMethod } mergedBy { login }
  ${some("closingIssuesReferences", "url")}
  ${some("reviewRequests", "requestedReviewer { ... on Actor { login } ... on Team { slug } }")}`;

const paged = (connection: string, fields: string): string =>
  `list: ${connection}(first: 100, after: $after) { totalCount pageInfo { hasNextPage endCursor } nodes { ${fields} } }`;

export const FILES = paged("files", "path changeType additions deletions");
export const COMMENTS = paged("comments", `${COMMENT} minimizedReason`);
export const COMMITS = paged("commits", "commit { oid message authoredDate author { name } }");
export const REVIEWS = paged("reviews", `${COMMENT} state`);
export const THREADS = paged(
  "reviewThreads",
  `path line originalLine startLine originalStartLine diffSide isResolved isOutdated
  opening: comments(first: 1) { nodes { diffHunk } } comments(first: 100) { totalCount nodes { ${COMMENT} minimizedReason } }`,
);
export const CHECKS = `commits(last: 1) { nodes { commit { statusCheckRollup { ${paged(
  "contexts",
  `... on CheckRun { name conclusion detailsUrl startedAt checkSuite { workflowRun { event workflow { name } } } }
  ... on StatusContext { name: context state detailsUrl: targetUrl description createdAt }`,
)} } } } }`;

interface Holder<Item> {
  readonly list?: Page<Item> | null;
  readonly commits?: { readonly nodes: readonly { readonly commit: { readonly statusCheckRollup?: Holder<Item> } }[] };
}

/** Pages through one of the lists above. `gh pr view` would stop at 100 without a word. */
export async function fetchList<Item>(gh: Gh, fields: string, maxItems: number): Promise<List<Item>> {
  const nodes: Item[] = [];
  let page: Page<Item> | null | undefined;
  do {
    const holder = await gh.query<Holder<Item>>(fields, page?.pageInfo.endCursor);
    page = (holder.commits?.nodes[0]?.commit.statusCheckRollup ?? holder).list;
    nodes.push(...(page?.nodes ?? []).filter((node) => node !== null));
  } while (page?.pageInfo.hasNextPage && nodes.length < maxItems);
  return { totalCount: page?.totalCount ?? 0, nodes: nodes.slice(0, maxItems) };
}
