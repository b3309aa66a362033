import { count, type Omission, type TextProjection } from "../../core/api.ts";
import { renderChecks } from "./checks.ts";
import type { Gh } from "./gh.ts";
import {
  CHECKS,
  type ChangedFile,
  COMMENTS,
  COMMITS,
  type Commit,
  FILES,
  fetchList,
  ISSUE,
  type Issue,
  REVIEWS,
  SIDEBAR,
  type Sidebar,
  SUMMARY,
  type Summary,
  THREADS,
  type Thread,
} from "./queries.ts";
import {
  renderComments,
  renderCommits,
  renderFiles,
  renderIssue,
  renderReviews,
  renderSummary,
  renderThreads,
} from "./render.ts";

interface Section<Item> {
  readonly items: readonly Item[];
  readonly lines: readonly string[];
  readonly omissions: readonly Omission[];
}

/** Everything but the diff. `noDiff` is the reason that the whole diff cannot be had, if it was asked for. */
export async function overview(gh: Gh, maxItems: number, noDiff?: string): Promise<TextProjection> {
  const barred: Omission[] = [];
  // A token that may not see teams or issues fails the whole query.
  const summary = await gh.query<Summary & Partial<Sidebar>>(`${SUMMARY} ${SIDEBAR}`).catch((error: Error) => {
    barred.push({ what: `labels, assignees and the like (${error.message})` });
    return gh.query<Summary & Partial<Sidebar>>(SUMMARY);
  });

  // Files go last, so that a long list of them does not push the discussion off the first page.
  const sections = await Promise.all([
    section(gh, maxItems, "Checks", CHECKS, renderChecks),
    section(gh, maxItems, "Reviews", REVIEWS, renderReviews),
    section(gh, maxItems, "Threads", THREADS, renderThreads),
    section(gh, maxItems, "Comments", COMMENTS, renderComments),
    section(gh, maxItems, "Files", FILES, renderFiles),
  ]);
  const [, , threads, , files] = sections;
  return {
    kind: "pull request",
    text: [...renderSummary(summary), ...sections.flatMap(({ lines }) => lines)].join("\n"),
    omissions: [
      omittedDiff(noDiff, files.items[0]),
      ...barred,
      ...(summary.commits
        ? [{ what: `events, reactions, projects, ${count(summary.commits.totalCount, "commit")} (selector commits)` }]
        : []),
      ...sections.flatMap(({ omissions }) => omissions),
      ...threads.items.flatMap(omittedReplies),
    ],
  };
}

export async function issue(gh: Gh, maxItems: number): Promise<TextProjection> {
  const summary = await gh.query<Issue>(ISSUE);
  const { lines, omissions } = await section(gh, maxItems, "Comments", COMMENTS, renderComments);
  return {
    kind: "issue",
    text: [...renderIssue(summary), ...lines].join("\n"),
    omissions: [{ what: "events, reactions, projects, linked issues and pull requests" }, ...omissions],
  };
}

export async function commits(gh: Gh, maxItems: number): Promise<TextProjection> {
  const { nodes, totalCount } = await fetchList<Commit>(gh, COMMITS, maxItems);
  const omissions =
    totalCount > nodes.length ? [{ what: `${totalCount - nodes.length} of ${totalCount} commits` }] : [];
  return { kind: "commits", text: renderCommits(nodes).join("\n"), omissions };
}

/** Each list is asked for alone: a token may be barred from one, such as checks, and still see the rest. */
async function section<Item>(
  gh: Gh,
  maxItems: number,
  title: string,
  fields: string,
  render: (items: readonly Item[]) => string[],
): Promise<Section<Item>> {
  const name = title.toLowerCase();
  const list = await fetchList<Item>(gh, fields, maxItems).catch((error: Error) => error);
  if (list instanceof Error) return { items: [], lines: [], omissions: [{ what: `${name} (${list.message})` }] };
  const { nodes: items, totalCount } = list;
  const lines = render(items);
  const what = `${totalCount - items.length} of ${totalCount} ${name}${items.length === maxItems ? " (listItems)" : ""}`;
  return {
    items,
    lines: lines.length ? ["", `## ${title}`, ...lines] : [],
    omissions: totalCount > items.length ? [{ what }] : [],
  };
}

function omittedDiff(reason: string | undefined, example: ChangedFile | undefined): Omission {
  if (!reason) return { what: "the diff (diff:PATH for one file or folder)", part: "diff" };
  return { what: `the whole diff (${reason}). Read it by file or folder`, part: example && `diff:./${example.path}` };
}

function omittedReplies({ path, comments }: Thread): Omission[] {
  const rest = comments.totalCount - comments.nodes.length;
  return rest > 0 ? [{ what: `the last ${rest} of ${comments.totalCount} comments in a thread on ${path}` }] : [];
}
