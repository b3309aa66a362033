import { clip, count } from "../../core/api.ts";
import type { Author, ChangedFile, Check, Comment, Review, Summary, Thread } from "./queries.ts";

const QUIET_CHECKS = ["success", "skipped", "neutral"];

export function renderSummary(pull: Summary): string[] {
  const open = pull.state === "OPEN";
  const state = [
    open && pull.isDraft ? "draft" : words(pull.state),
    open && pull.reviewDecision && words(pull.reviewDecision),
    open && pull.mergeable === "CONFLICTING" && "has conflicts",
  ];
  const head = `${pull.isCrossRepository ? `${nameOf(pull.headRepositoryOwner)}:` : ""}${pull.headRefName}`;
  return [
    `# ${pull.title}`,
    `State: ${state.filter(Boolean).join(", ")}`,
    `${head} (${pull.headRefOid.slice(0, 10)}) into ${pull.baseRefName}, ${count(pull.changedFiles, "file")}, ${sizeOf(pull)}`,
    ...renderComment(pull, "opened it"),
  ];
}

/** A check that needs attention gets a line and its link; the others share a line. */
export function renderChecks(checks: readonly Check[]): string[] {
  const byOutcome = Map.groupBy(checks, (check) => words(check.conclusion ?? check.state ?? "pending"));
  const loud = [...byOutcome]
    .filter(([outcome]) => !QUIET_CHECKS.includes(outcome))
    .flatMap(([outcome, group]) =>
      group.map(({ name, detailsUrl }) => `${outcome}: ${name} ${detailsUrl ?? ""}`.trim()),
    );
  const quiet = QUIET_CHECKS.flatMap((outcome) => {
    const names = byOutcome.get(outcome)?.map((check) => check.name);
    return names ? [`${outcome}: ${names.join(", ")}`] : [];
  });
  return [...loud, ...quiet];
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
  const marks = [
    thread.isResolved ? "resolved" : "unresolved",
    thread.isOutdated && "outdated",
    thread.diffSide === "LEFT" && "old side",
  ];
  // The hunk ends at the line that the thread is about.
  const code = line ? thread.opening.nodes[0]?.diffHunk.trimEnd().split("\n").at(-1) : undefined;
  return [
    `### ${quoted(thread.path)}${line ? `:${line}` : ""} (${marks.filter(Boolean).join(", ")})`,
    ...(code ? [`> ${clip(code, 200)}`] : []),
    ...renderComments(thread.comments.nodes),
  ];
}

/** What people wrote is indented, so that it cannot pass for a heading or for someone else's approval. */
function renderComment({ author, createdAt, body }: Comment, verb?: string): string[] {
  const lines = body.trim() ? body.trimEnd().split(/\r\n?|\n/) : [];
  return [
    `@${nameOf(author)}${verb ? ` ${verb}` : ""}, ${createdAt.slice(0, 10)}`,
    ...lines.map((line) => line && `  ${line}`),
  ];
}

function nameOf(author: Author): string {
  return author?.login ?? "ghost";
}

function sizeOf({ additions, deletions }: Summary | ChangedFile): string {
  return `+${additions} -${deletions}`;
}

function words(constant: string): string {
  return constant.toLowerCase().replaceAll("_", " ");
}
