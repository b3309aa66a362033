import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { loadChanges } from "../../bench/history.ts";
import { folder } from "../support/project.ts";

function repository(...commits) {
  const place = folder();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: place.cwd });
  git("init", "-q");
  for (const files of commits) {
    for (const [name, content] of Object.entries(files)) place.put(name, content);
    git("add", ".");
    git("commit", "-q", "--no-gpg-sign", "-m", "Change");
  }
  return place.cwd;
}

test("a repository gives its modifications of written text, newest first, as LF with no BOM", async () => {
  const cwd = repository(
    { "a b é.txt": "1\n", "w.txt": "\uFEFFx\r\n", "blob.bin": "\0a", "dist/out.js": "a\n" },
    { "a b é.txt": "2\n", "blob.bin": "\0b", "dist/out.js": "b\n", "added.txt": "new\n" },
    { "w.txt": "\uFEFFy\r\n" },
  );
  expect(await loadChanges([cwd])).toEqual([
    { path: "w.txt", before: "x\n", after: "y\n" },
    { path: "a b é.txt", before: "1\n", after: "2\n" },
  ]);
});

test("a source with no change is refused by name", async () => {
  await expect(loadChanges(["eslint@latest"])).rejects.toThrow("eslint@latest is neither");
  await expect(loadChanges([repository({ "a.txt": "1\n" })])).rejects.toThrow("No text file was modified");
});
