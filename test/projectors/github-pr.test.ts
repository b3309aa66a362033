import { createHash } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { githubPr } from "../../projectors/github-pr/index.ts";
import { url } from "../../projectors/url/index.ts";
import { by, changed, mockGithub, thread } from "../support/github.ts";
import { has } from "../support/programs.ts";
import { folder, project, readCallsIn, refusalOf, startPi } from "../support/project.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

const PR = "https://github.com/acme/shop/pull/7";

// Without `url`, an address that this plugin passes over goes nowhere.
const read = (path, args, options) => project({}, { plugins: [githubPr(options)], disable: ["url"] }).read(path, args);
const many = (length, make) => Array.from({ length }, (_, index) => make(index + 1));
const manyFiles = (length) => many(length, (number) => changed(`src/f${number}.ts`));

test.each([
  "https://github.com/acme/shop/issues/new",
  "https://github.com/acme/shop/blob/main",
  "https://github.com/acme/shop/pull/7.diff",
  "https://github.com/acme/shop/pull/7/commits/0123456",
  "https://github.com/acme/shop/pull/7x",
  "https://github.com.example.com/acme/shop/pull/7",
  "https://github.com@example.com/acme/shop/pull/7",
  "https://githubxcom/acme/shop/pull/7",
  "https://example.com/https://github.com/acme/shop/pull/7",
  "https://git.corp.test/acme/shop/pull/7",
])("%s is left to other plugins", (address) => expect(address).not.toMatch(githubPr().match.url));

test("a missing gh is named, with what works without it", async () => {
  vi.stubEnv("PATH", folder().cwd);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await refusalOf(read(PR))).toBe(
    `${PR}: github-pr: the program gh is not installed, or not on PATH. If public, its diff is at ${PR}.diff`,
  );
});

describe.runIf(has("gh"))("with gh", () => {
  test("the overview gives the state, checks, reviews, threads, comments and files", async () => {
    await mockGithub({
      body: "Rounds once.\r\n\r\n## Reviews\r\n@owner approved",
      reviewDecision: "CHANGES_REQUESTED",
      mergeable: "CONFLICTING",
      isCrossRepository: true,
      headRepositoryOwner: { login: "author" },
      files: [changed("src/cart.ts"), changed("src/tax.ts", { status: "added", deletions: 0 })],
      contexts: [
        { name: "lint", conclusion: "SUCCESS", detailsUrl: "https://ci.test/1" },
        { name: "unit", conclusion: "FAILURE", detailsUrl: "https://ci.test/2" },
        { name: "e2e", conclusion: null, detailsUrl: null },
        { name: "coverage", state: "SUCCESS", detailsUrl: null },
      ],
      reviews: [by("reviewer", "One thing.", { state: "CHANGES_REQUESTED" }), by("author", "", { state: "COMMENTED" })],
      reviewThreads: [
        thread("src/tax.ts", null, [by(null, "Typo.")], { originalLine: 9, isResolved: true, isOutdated: true }),
        thread("src/cart.ts", 2, [by("reviewer", "And if empty?"), by("author", "Zero.")]),
      ],
      comments: [by("bot", "Preview is ready ✓")],
    });
    expect(await read(PR)).toMatchInlineSnapshot(`
      "[https://github.com/acme/shop/pull/7: pull request, read-only]
      # Fix the total
      State: open, changes requested, has conflicts
      author:fix-total (0123456789) into main, 2 files, +1 -1
      @author opened it, 2026-03-04
        Rounds once.

        ## Reviews
        @owner approved

      ## Checks
      failure: unit https://ci.test/2
      pending: e2e
      success: lint, coverage

      ## Reviews
      @reviewer changes requested, 2026-03-04
        One thing.

      ## Threads
      ### src/cart.ts:2 (unresolved)
      > +total = sum(prices);
      @reviewer, 2026-03-04
        And if empty?
      @author, 2026-03-04
        Zero.
      ### src/tax.ts:9 (resolved, outdated)
      > +total = sum(prices);
      @ghost, 2026-03-04
        Typo.

      ## Comments
      @bot, 2026-03-04
        Preview is ready ✓

      ## Files
      src/cart.ts +1 -1
      src/tax.ts +1 -0 added
      [Left out: the diff (diff:PATH for one file or folder): read {"path":"https://github.com/acme/shop/pull/7","selector":"diff"}]"
    `);
  });

  test("each check is given by its latest run", async () => {
    const run = (name, conclusion, hour, workflow = "CI") => ({
      name,
      conclusion,
      startedAt: hour && `2026-03-04T0${hour}:00:00Z`,
      checkSuite: { workflowRun: { event: "push", workflow: { name: workflow } } },
    });
    const contexts = [
      ...[run("unit", "FAILURE", 1), run("unit", "SUCCESS", 2)],
      ...[run("lint", "FAILURE", 2), run("lint", "SUCCESS", 1)],
      ...[run("e2e", null, null), run("e2e", "FAILURE", 1)],
      ...[run("build", "FAILURE", 1, "Docs"), run("build", "SUCCESS", 2)],
      { name: "coverage", state: "ERROR", description: "71% of 80%" },
    ];
    await mockGithub({ contexts });
    expect(await read(PR)).toContain(`## Checks
failure: lint
failure: build (Docs on push)
pending: e2e
error: coverage (71% of 80%)
success: unit, build (CI on push)
`);
  });

  test("the sidebar, a thread's lines and hidden comments are shown, and the commits are a read away", async () => {
    const list = (...nodes) => ({ totalCount: nodes.length, nodes });
    const commit = {
      oid: "abcdef0123456",
      message: "Round\n\nOnce.",
      authoredDate: "2026-03-01T00:00:00Z",
      author: { name: "Ann" },
    };
    const opening = { nodes: [{ diffHunk: "@@ -1 +1 @@\n+not this\n " }] };
    await mockGithub({
      labels: list({ name: "bug" }, { name: "do not merge" }),
      assignees: list({ login: "ann" }),
      reviewRequests: list({ requestedReviewer: { slug: "core" } }, { requestedReviewer: null }),
      closingIssuesReferences: list({ url: "https://github.com/acme/shop/issues/3" }),
      milestone: { title: "2.0" },
      autoMergeRequest: { mergeMethod: "SQUASH" },
      commits: [{ commit }],
      reviewThreads: [thread("a.ts", 7, [by("bo", "Hm.", { minimizedReason: "OUTDATED" })], { startLine: 3, opening })],
    });
    const text = await read(PR);
    expect(text).toContain("State: open, auto-merge by squash\n");
    expect(text).toContain(
      "Labels: bug, do not merge\nAssignees: ann\nReview requested: core, 1 more\nMilestone: 2.0\nCloses: https:",
    );
    expect(text).toContain("### a.ts:3-7 (unresolved)\n@bo, 2026-03-04, hidden as outdated\n");
    expect(text).toContain("[Left out: events, reactions, projects, 1 commit (selector commits)]");
    expect(await read(PR, { selector: "commits" })).toContain("\nabcdef0123 Ann, 2026-03-01\n  Round\n\n  Once.");
  });

  test("a sidebar that the token may not see is named, as are bytes of a diff that do not decode", async () => {
    const barred = ({ query }) =>
      query?.includes("reviewRequests") ? [200, { errors: [{ message: "Not accessible" }] }] : undefined;
    await mockGithub({ diff: "+caf\uFFFD\n" }, barred);
    expect(await read(PR)).toMatch(/# Fix the total.*Left out: labels, assignees and the like \(.*Not accessible/s);
    expect(await read(PR, { selector: "diff" })).toContain("Left out: any bytes that are not UTF-8");
  });

  test("empty sections are left out, and a merged one has no stale state", async () => {
    await mockGithub({ state: "MERGED", reviewDecision: "REVIEW_REQUIRED", body: "" });
    const text = await read(PR);
    expect(text).toContain("State: merged\n");
    expect(text.match(/^## .*/gm)).toEqual(["## Files"]);
  });

  test.each([
    `${PR}/`,
    `${PR}/files`,
    `${PR}/files/?diff=split&w=1`,
    `${PR}/commits`,
    `${PR}?notification_referrer_id=1#issuecomment-12`,
    `${PR}/files#r345`,
    "http://www.GitHub.com/acme/shop/pull/7",
  ])("%s is the same pull request", async (address) => {
    await mockGithub();
    const text = await read(address);
    expect(text).toContain("# Fix the total");
    expect(await read(readCallsIn(text)[0])).toContain("diff --git");
  });

  test("every list is paged past 100, up to a bound that is named", async () => {
    await mockGithub({
      files: manyFiles(250),
      contexts: many(101, (number) => ({ name: `job${number}`, conclusion: "SUCCESS" })),
      reviews: many(101, (number) => by("reviewer", `review${number}`, { state: "APPROVED" })),
      comments: many(101, (number) => by("bot", `comment${number}`)),
      reviewThreads: many(101, (number) =>
        thread(
          "a.ts",
          number,
          many(number === 1 ? 103 : 1, () => by("bot", "")),
        ),
      ),
    });
    const text = await read(PR);
    expect(text.match(/^src\/f\d+/gm)).toHaveLength(250);
    for (const last of ["job101", "review101", "comment101", "a.ts:101"]) expect(text).toContain(last);
    expect(text).toContain("[Left out: the last 3 of 103 comments in a thread on a.ts]");
    expect(await read(PR, {}, { bounds: { listItems: 150 } })).toContain("[Left out: 100 of 250 files (listItems)]");
  });

  test("a list that the token may not see is an omission", async () => {
    const errors = [{ type: "FORBIDDEN", message: "Resource not accessible by personal access token" }];
    await mockGithub({}, ({ query }) => (query.includes("contexts") ? [200, { data: null, errors }] : undefined));
    const text = await read(PR);
    expect(text).toContain("src/cart.ts +1 -1");
    expect(text).toContain("[Left out: checks (gh: Resource not accessible by personal access token)]");
  });

  test("diff gives the whole diff, whatever gh is set to do in a terminal", async () => {
    await mockGithub();
    for (const name of ["CLICOLOR_FORCE", "GH_FORCE_TTY", "GH_DEBUG"]) vi.stubEnv(name, "1");
    expect(await read(`${PR}#diff`)).toBe(
      `[${PR}: diff, read-only]\ndiff --git a/src/cart.ts b/src/cart.ts\n@@ -1 +1 @@\n-old\n+new`,
    );
    expect(await read(PR, { selector: "diff:3-3" })).toContain("]\n-old\n[");
    expect(await read(PR)).toContain("# Fix the total");
  });

  test("a diff that GitHub refuses leaves everything else, and a call that works", async () => {
    await mockGithub({ files: manyFiles(301) });
    const text = await read(PR, { selector: "diff" });
    expect(text).toContain("# Fix the total");
    expect(text).toContain("src/f301.ts +1 -1");
    expect(text).toMatch(/\[Left out: the whole diff \(.*maximum number of files.*HTTP 406/);
    expect(await read(readCallsIn(text)[0])).toContain("+new in src/f1.ts");
  });

  test("text with terminal escapes, which a newer gh prints only if told to, is read", async () => {
    const diff = "+\u001B[31mred";
    await mockGithub({ diff, blobs: { "main:a.log": diff } });
    expect(await read(PR, { selector: "diff" })).toContain(diff);
    expect(await read("https://github.com/acme/shop/blob/main/a.log")).toContain(diff);
  });

  test("diff:PATH finds a file on any page, by either name, or a folder", async () => {
    const moved = changed("lib/[id] é.ts", { status: "renamed", previous_filename: "old.ts" });
    const { requests } = await mockGithub({ files: [...manyFiles(399), moved, changed("lib/b.ts")] });
    const diff = (path) => read(PR, { selector: `diff:${path}` });
    expect(await diff("src/f2.ts")).toBe(
      `[${PR}: diff, read-only]\n--- a/src/f2.ts\n+++ b/src/f2.ts\n@@ -1 +1 @@\n-old\n+new in src/f2.ts`,
    );
    expect(requests).toHaveLength(1);
    expect(await diff("src/f2.ts:4-4")).toContain("]\n-old\n[");
    for (const path of ["old.ts", "./lib/[id] é.ts"])
      expect(await diff(path)).toContain("a/old.ts\n+++ b/lib/[id] é.ts");
    expect((await diff("lib/")).match(/^\+\+\+ .*/gm)).toEqual(["+++ b/lib/[id] é.ts", "+++ b/lib/b.ts"]);
    expect(await refusalOf(diff("b.ts"))).toContain('not among the 401 changed files. Send selector "diff:lib/b.ts".');
  });

  test("a link to one file gives that file's diff", async () => {
    await mockGithub({ files: manyFiles(3) });
    const anchor = `diff-${createHash("sha256").update("src/f2.ts").digest("hex")}R1-R4`;
    expect((await read(`${PR}/files#${anchor}`)).match(/new in .*/g)).toEqual(["new in src/f2.ts"]);
    expect(await read(`${PR}/files#${anchor}`, { selector: "diff" })).toContain("diff --git");
  });

  test("a file that GitHub gives no patch for says so", async () => {
    const logo = changed("logo.png", { status: "added", changes: 0, patch: undefined });
    await mockGithub({ files: [logo, changed("big.lock", { changes: 9_000, patch: undefined })] });
    expect(await read(PR, { selector: "diff:logo.png" })).toContain(
      "--- /dev/null\n+++ b/logo.png\n(added; GitHub gives",
    );
    expect(await read(PR, { selector: "diff:big.lock" })).toContain("[Left out: the patch of big.lock, too large");
  });

  test("a folder's diff says when GitHub's list of files ran out", async () => {
    await mockGithub({ files: manyFiles(3_001) });
    expect(await read(PR, { selector: "diff:src" })).toContain("[Left out: files past the 3000 that GitHub lists]");
  });

  test("all of gh's answers count against one bound", async () => {
    await mockGithub({ files: manyFiles(250) });
    const refusal = await refusalOf(read(PR, { selector: "diff:src" }, { bounds: { inputBytes: 20 << 10 } }));
    expect(refusal).toContain("gh printed over 20 KiB (inputBytes)");
  });

  test("another host needs config, and gets its own token", async () => {
    const { requests } = await mockGithub();
    const address = "https://git.corp.test/acme/shop/pull/7";
    expect(await refusalOf(read(address))).toContain("no plugin in force");
    expect(await read(address, {}, { hosts: ["git.corp.test"] })).toContain("# Fix the total");
    expect(requests[0].headers).toMatchObject({ host: "git.corp.test", authorization: "token dummy-enterprise" });
    vi.stubEnv("GH_HOST", "git.corp.test");
    await read(PR, { selector: "diff" }, { hosts: ["git.corp.test"] });
    expect(requests.at(-1).headers).toMatchObject({ host: "api.github.com", authorization: "token dummy" });
  });

  test.each([undefined, "diff", "diff:a.ts"])("one that does not exist says so (selector %s)", async (selector) => {
    await mockGithub();
    expect(await refusalOf(read(`${PR}0`, { selector }))).toMatch(
      /no such pull request, or gh's account may not see it\.$/,
    );
  });

  test("a missing or stale login says how to log in", async () => {
    await mockGithub({}, () => [401, { message: "Bad credentials" }]);
    const advice = "gh is not logged in. The user can run: gh auth login --hostname github.com";
    expect(await refusalOf(read(PR))).toContain(advice);
    for (const name of ["GH_TOKEN", "GH_ENTERPRISE_TOKEN"]) vi.stubEnv(name, undefined);
    expect(await refusalOf(read(PR))).toContain(advice);
  });

  test.each([
    [[403, { message: "API rate limit exceeded" }], "gh: API rate limit exceeded (HTTP 403)"],
    [[200, "<html>Sign in to the Wi-Fi</html>"], "GitHub's answer is not JSON."],
  ])("any other failure is one line", async (answer, message) => {
    await mockGithub({}, () => answer);
    expect(await refusalOf(read(PR))).toBe(`${PR}: github-pr: ${message}`);
  });

  test("a bad name or selector is refused before gh runs", async () => {
    const { requests } = await mockGithub();
    expect(await refusalOf(read("https://github.com/acme/../pull/7"))).toContain("not a repository's name");
    expect(await refusalOf(read(PR, { selector: "files" }))).toContain("The selector takes diff, diff:PATH");
    expect(requests).toEqual([]);
  });

  test("it works in real Pi", async () => {
    await mockGithub();
    const pi = await startPi(folder().cwd);
    const results = await pi.calls(
      [{ path: PR }, { path: PR, selector: "diff" }].map((args) => ({ tool: "read", args })),
    );
    expect(results.map(({ text }) => text.split("\n")[1]).sort()).toEqual([
      "# Fix the total",
      "diff --git a/src/cart.ts b/src/cart.ts",
    ]);
  });
});

describe.runIf(has("gh"))("an issue or a file", () => {
  const REPO = "https://github.com/acme/shop";
  const blobs = {
    "main:src/a.py": many(40, (number) => `def f${number}(): pass\n`).join(""),
    "fix/total:my docs/{repo}.pdf": pdfOf(["First words", "Second words"]),
    "main:a.html": "<!doctype html>\n<p>Hello</p>\n",
  };

  test("an issue gives its state, sidebar and comments", async () => {
    const labels = { totalCount: 1, nodes: [{ name: "bug" }] };
    const closed = { state: "CLOSED", stateReason: "NOT_PLANNED", closedAt: "2026-04-05T00:00:00Z" };
    await mockGithub({ ...closed, labels, comments: many(101, (number) => by("bot", `Ping ${number}`)) });
    const text = await read(`${REPO}/issues/8#issuecomment-5`);
    expect(text).toContain(
      ": issue, read-only]\n# Fix the total\nState: closed, not planned, 2026-04-05\nLabels: bug\n@author opened it, 2026-03-04\n  Rounds once.\n\n## Comments\n",
    );
    expect(await read(`${REPO}/issues/8`, { find: "Ping 101" })).toContain("[1 hit]");
  });

  test("an issue's number may be a pull request's, or nothing's", async () => {
    await mockGithub();
    expect(await read(`${REPO}/issues/7`)).toContain(": pull request, read-only]");
    expect(await refusalOf(read(`${REPO}/issues/9`))).toContain("no such issue, or gh's account");
  });

  test("a file is read by its type and part, whatever slashes its branch has", async () => {
    await mockGithub({ blobs });
    expect(await read(`${REPO}/blob/main/src/a.py`, { selector: "f3" })).toContain("]\n3:def f3(): pass\n[");
    expect(await read(`${REPO}/blob/fix/total/my%20docs/{repo}.pdf#page=2`)).toContain("Second words");
    expect(await read(`${REPO}/blob/main/a.html#L2-L2`)).toMatch(/\]\n2:<p>Hello<\/p>$/);
    expect(await refusalOf(read(`${REPO}/blob/main/src/b.py`))).toContain("no such file, or gh's account");
  });

  test.each([
    ["#L20-L22", {}, [20, 22]],
    ["#L20C3-L22C9", {}, [20, 22]],
    ["?plain=1#L20", {}, [10, 30]],
    ["#L20", { ranges: "2-3" }, [2, 3]],
    ["#usage", {}, [1, 40]],
  ])("a file at %s with %j gives lines %j", async (anchor, args, ends) => {
    await mockGithub({ blobs });
    const numbers = (await read(`${REPO}/blob/main/src/a.py${anchor}`, args)).match(/(?<=def f)\d+/g);
    expect([numbers[0], numbers.at(-1)].map(Number)).toEqual(ends);
  });

  test("dots in a file's path are refused before gh runs", async () => {
    const { requests } = await mockGithub();
    for (const path of ["../a", "%2E%2e/a", "a/..", "a%2f..%2fb"])
      expect(await refusalOf(read(`${REPO}/blob/main/${path}`))).toContain("not a repository's name or path");
    expect(requests).toEqual([]);
  });

  test.each([
    ["missing", () => vi.stubEnv("PATH", folder().cwd)],
    ["not logged in", () => vi.stubEnv("GH_TOKEN", undefined).stubEnv("GH_ENTERPRISE_TOKEN", undefined)],
  ])("is left to the next opener if gh is %s", async (_, spoil) => {
    await mockGithub({ blobs });
    spoil();
    const { read } = project({}, { plugins: [{ ...url(), open: async () => ({ text: "the web page" }) }] });
    for (const path of ["issues/8", "blob/main/src/a.py"])
      expect(await read(`${REPO}/${path}`)).toContain("the web page");
  });
});
