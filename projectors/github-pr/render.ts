import { clip, count } from "../../core/api.ts";
import type { Author, ChangedFile, Comment, Commit, Issue, List, Review, Sidebar, Summary, Thread } from "./queries.ts";

export function renderSummary(pull: Summary & Partial<Sidebar>): string[] {
  const open = pull.state === "OPEN";
  const state = [
    open && pull.isDraft ? "draft" : words(pull.state),
    open && pull.reviewDecision && words(pull.reviewDecision),
    open && pull.mergeable === "CONFLICTING" && "has conflicts",
    open && pull.autoMergeRequest && `auto-merge by ${words(pull.autoMergeRequest.mergeMethod)}`,
    pull.mergedBy && `by @${nameOf(pull.mergedBy)}`,
    !open && pull.closedAt?.slice(0, 10),
  ];
  const head = `${pull.isCrossRepository ? `${nameOf(pull.headRepositoryOwner)}:` : ""}${pull.headRefName}`;
  return [
    `# ${pull.title}`,
    `State: ${state.filter(Boolean).join(", ")}`,
    `${head} (${pull.headRefOid.slice(0, 10)}) into ${pull.baseRefName}, ${count(pull.changedFiles, "file")}, ${sizeOf(pull)}`,
    ...renderSidebar(pull),
    ...renderComment(pull, "opened it"),
  ];
}

export function renderIssue(issue: Issue): string[] {
  const { title, state, stateReason, closedAt } = issue;
  const facts = [words(state), stateReason && words(stateReason), state !== "OPEN" && closedAt?.slice(0, 10)];
  return [
    `# ${title}`,
    `State: ${facts.filter(Boolean).join(", ")}`,
    ...renderSidebar(issue),
    ...renderComment(issue, "opened it"),
  ];
}

/** A line for each thing that is set. */
function renderSidebar(pull: Partial<Sidebar>): string[] {
  const names = <Item>(list: List<Item> | null | undefined, name: (item: Item) => string | undefined): string => {
    const known = list?.nodes.map((item) => item && name(item)).filter(Boolean) ?? [];
    const others = (list?.totalCount ?? 0) - known.length;
    return [...known, ...(others > 0 ? [`${others} more`] : [])].join(", ");
  };
  const facts = {
    Labels: names(pull.labels, ({ name }) => name),
    Assignees: names(pull.assignees, nameOf),
    "Review requested": names(pull.reviewRequests, ({ requestedReviewer: who }) => who?.login ?? who?.slug),
    Milestone: pull.milestone?.title,
    Closes: names(pull.closingIssuesReferences, ({ url }) => url),
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
}

export function renderCommits(commits: readonly Commit[]): string[] {
  return commits.flatMap(({ commit: { oid, author, authoredDate, message } }) => [
    `${oid.slice(0, 10)} ${author?.name ?? "ghost"}, ${authoredDate.slice(0, 10)}`,
    ...indented(message),
  ]);
}

export function renderReviews(reviews: readonly Review[]): string[] {
  // GitHub wraps every inline reply in a review with no text of its own.
  return reviews
    .filter((review) => review.state !== "COMMENTED" || review.body)
    .flatMap((review) => renderComment(review, words(review.state)));
}

/** Unresolved threads go first, since they are the work that is left. */
export function renderThreads(threads: readonly Thread[]): string[] {
  return threads.toSorted((a, b) => Number(a.isResolved) - Number(b.isResolved)).flatMap(renderThread);
}

export function renderComments(comments: readonly Comment[]): string[] {
  return comments.flatMap((comment) => renderComment(comment));
}

export function renderFiles(files: readonly ChangedFile[]): string[] {
  return files.map((file) => {
    const change = file.changeType === "MODIFIED" ? "" : ` ${words(file.changeType)}`;
    return `${quoted(file.path)} ${sizeOf(file)}${change}`;
  });
}

/** A name that holds a line break must not pass for two lines. */
export function quoted(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}

function renderThread(thread: Thread): string[] {
  const line = thread.line ?? thread.originalLine;
  const start = thread.line ? thread.startLine : thread.originalStartLine;
  const lines = start && start !== line ? `${start}-${line}` : line;
  const marks = [
    thread.isResolved ? "resolved" : "unresolved",
    thread.isOutdated && "outdated",
    thread.diffSide === "LEFT" && "old side",
  ];
  // The hunk ends at the line that the thread is about, which may be blank.
  const code = line
    ? thread.opening.nodes[0]?.diffHunk
        .split("\n")
        .findLast((row) => /^[-+ ]/.test(row))
        ?.trimEnd()
    : undefined;
  return [
    `### ${quoted(thread.path)}${line ? `:${lines}` : ""} (${marks.filter(Boolean).join(", ")})`,
    ...(code ? [`> ${clip(code, 200)}`] : []),
    ...renderComments(thread.comments.nodes),
  ];
}

function renderComment({ author, createdAt, body, minimizedReason }: Comment, verb?: string): string[] {
  const hidden = minimizedReason ? `, hidden as ${words(minimizedReason)}` : "";
  return [`@${nameOf(author)}${verb ? ` ${verb}` : ""}, ${createdAt.slice(0, 10)}${hidden}`, ...indented(body)];
}

/** What people wrote is indented, so that it cannot pass for a heading or for someone else's approval. */
function indented(body: string): string[] {
  const lines = body.trim() ? body.trimEnd().split(/\r\n?|\n/) : [];
  return lines.map((line) => line && `  ${line}`);
}

function nameOf(author: Author): string {
  return author?.login ?? "ghost";
}

function sizeOf({ additions, deletions }: Summary | ChangedFile): string {
  return `+${additions} -${deletions}`;
}

export function words(constant: string): string {
  return constant.toLowerCase().replaceAll("_", " ");
}
