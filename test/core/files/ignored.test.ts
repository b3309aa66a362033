import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { isProjectFile } from "../../../core/files/ignored.ts";
import { has } from "../../support/programs.ts";
import { folder } from "../../support/project.ts";

const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
const git = (cwd, ...args) => execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" });

test.runIf(has("git"))("agrees with git on nested rules and exceptions", () => {
  const rules = {
    ".gitignore": "\uFEFF*.log\r\n/top\r\nbuild/\r\n!keep.log\r\ndocs/**/*.html\r\n!mine\r\n",
    "a/.gitignore": "!b.log\n!build/\n/here\n",
    "build/.gitignore": "!*\n",
  };
  const names =
    `a.log keep.log top mine private a/top a/b.log a/c.log a/here a/x/here a/build/f a/build/f.log a/[x]/build/f
    build/f x/build docs/i.html docs/x/i.html i.html ... ..a`.split(/\s+/);
  const { cwd, path, put } = folder({ ...rules, ...Object.fromEntries(names.map((name) => [name, ""])) });
  git(cwd, "init");
  put(".git/info/exclude", "private\nmine\n");
  const listed = git(cwd, "ls-files", "--others", "--exclude-standard").split("\n");
  expect(names.filter((name) => isProjectFile(path(name)))).toEqual(names.filter((name) => listed.includes(name)));
  expect(listed).toContain("a/build/f");
  expect(isProjectFile(path(".git/HEAD"))).toBe(false);
});

test("a work tree has its own rules, even inside an ignored folder, and a linked one shares the exclusions", () => {
  const { path } = folder({
    "main/.git/info/exclude": "private\n",
    "main/.git/worktrees/w/commondir": "../..\n",
    "main/.gitignore": "w/\n*.log\n",
    "main/w/.git": "gitdir: ../.git/worktrees/w\n",
  });
  expect(["main/w/a.log", "main/w/private", "outside"].map((name) => isProjectFile(path(name)))).toEqual([
    true,
    false,
    false,
  ]);
});
