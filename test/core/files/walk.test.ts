import { execFileSync } from "node:child_process";
import { chmodSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { expandGlob, isGlob } from "../../../core/files/glob.ts";
import { rulesFor, walk } from "../../../core/files/walk.ts";
import { has } from "../../support/programs.ts";
import { folder } from "../../support/project.ts";

const never = new AbortController().signal;
const tree = (names, more) => folder({ ...Object.fromEntries(names.split(/\s+/).map((name) => [name, ""])), ...more });

async function walked(start, cwd, signal = never) {
  const names = [];
  for await (const { prefix, files, skipped } of walk(rulesFor(start, cwd), signal))
    names.push(...files.map((name) => prefix + name), ...skipped.map(({ name, why }) => `${prefix}${name}: ${why}`));
  return names;
}

test.runIf(has("git")).each([
  ["the default place", { ".config/git/ignore": "*.mine\n" }],
  ["a place in the config", { ".gitconfig": '[core]\n\texcludesFile = "~/my rules" # mine\n', "my rules": "*.mine" }],
])("walks what git lists, with the user's rules in %s", async (_, files) => {
  vi.stubEnv("HOME", folder(files).cwd).stubEnv("XDG_CONFIG_HOME", "").stubEnv("GIT_CONFIG_GLOBAL", undefined);
  const { cwd, path, put } = tree("a.ts a.mine src/b.mine src/keep.mine src/b.log src/x/y.ts src/private out/c.ts", {
    ".gitignore": "*.log\nout/\n",
    "src/.gitignore": "!keep.mine\n",
  });
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
  git("init");
  put(".git/info/exclude", "private\n");
  expect((await walked(cwd, cwd)).sort()).toEqual(git("ls-files", "-o", "--exclude-standard").trim().split("\n"));
  expect(await walked(path("src"), path("src"))).toEqual([".gitignore", "keep.mine", "x/y.ts"]);
});

test("follows the rules of a project that has no repository, and walks an ignored folder that is named", async () => {
  const { cwd, path } = tree("src/a.ts src/a.log out/b.log out/c", {
    ".gitignore": "*.log\nout\n",
    "out/.gitignore": "c",
  });
  expect(await walked(path("src"), cwd)).toEqual(["a.ts"]);
  expect(await walked(path("out"), cwd)).toEqual([".gitignore", "b.log"]);
});

test("counts links and folders that it cannot list, and stops on abort", async () => {
  const { cwd, path } = tree("a shut/b");
  symlinkSync(".", path("loop"));
  chmodSync(path("shut"), 0);
  onTestFinished(() => chmodSync(path("shut"), 0o700));
  const shut = process.getuid() === 0 ? "shut/b" : "shut/: permission denied";
  expect(await walked(cwd, cwd)).toEqual(["a", "loop: links", shut]);
  await expect(walked(cwd, cwd, AbortSignal.abort())).rejects.toThrow("aborted");
});

test.each([
  ["*.ts", "a.ts"],
  ["./src/*.ts", "src/b.ts"],
  ["**/*.ts", "a.ts .ci/e.ts src/b.ts src/(admin)/d.ts src/[id]/c.ts src/i/f.ts"],
  ["{a,src/b}.ts", "a.ts src/b.ts"],
  ["src/[id]/*", "src/[id]/c.ts"],
  ["*/(admin)/*", "src/(admin)/d.ts"],
  ["missing/*.ts", ""],
  ["a.ts/*", ""],
  ["out/*.ts", ""],
])("expands %s", async (glob, expected) => {
  const { cwd } = tree("a.ts .ci/e.ts src/b.ts src/b.js src/[id]/c.ts src/(admin)/d.ts src/i/f.ts out/g.ts", {
    ".gitignore": "out",
  });
  expect((await expandGlob(glob, cwd, never)).files.join(" ")).toBe(expected);
});

test("says what a glob left out, and takes the name of a file for that file", async () => {
  const { cwd, path } = tree("[id].ts out/a.ts", { ".gitignore": "out" });
  symlinkSync("[id].ts", path("link.ts"));
  expect((await expandGlob("*.ts", cwd, never)).skipped).toEqual([{ name: "link.ts", why: "links" }]);
  expect((await expandGlob("out/*", cwd, never)).skipped).toEqual([{ name: "out", why: "ignored by git" }]);
  expect((await expandGlob("../*.ts", path("out"), never)).files).toEqual([path("[id].ts")]);
  expect(["[id].ts", "[ab].ts", "a.ts", "*.ts"].map((name) => isGlob(name, cwd))).toEqual([false, true, false, true]);
});
