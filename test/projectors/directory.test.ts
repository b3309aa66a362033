import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { directory } from "../../projectors/directory/index.ts";
import { folder, project, readCallsIn, refusalOf, startPi } from "../support/project.ts";

const rowsOf = (text) => text.split("\n").filter((row) => !row.startsWith("["));

test("lists folders first, then files with sizes and links with targets", async () => {
  const { read, path } = project({ "Zoo.txt": "x", "apple.md": "x".repeat(2048), ".env": "", "src/a.ts": "" });
  symlinkSync("src", path("latest"));
  symlinkSync("Zoo.txt", path("link"));
  symlinkSync("gone", path("lost"));
  execFileSync("mkfifo", [path("pipe")]);
  expect((await read(".")).split("\n")).toEqual([
    "[.: directory, read-only]",
    "src/",
    ".env (0 bytes)",
    "apple.md (2 KiB)",
    "latest -> src/",
    "link -> Zoo.txt",
    "lost -> gone (broken)",
    "pipe (FIFO)",
    "Zoo.txt (1 byte)",
  ]);
  expect(rowsOf(await read("latest"))).toEqual(["a.ts (0 bytes)"]);
});

test("folds a chain of folders that hold nothing else", async () => {
  const { read } = project({ "org/acme/app/A.java": "", "lib/a/x": "", "lib/b/x": "", "one/two/x": "", "one/y": "" });
  expect(rowsOf(await read("."))).toEqual(["lib/", "one/", "org/acme/app/"]);
});

test("says that a folder is empty, even if it is named like a page", async () => {
  const { read, path } = project();
  mkdirSync(path("site.html"));
  expect(await read("site.html")).toBe("[site.html: directory, read-only]\n[empty]");
});

test("quotes a name that could pass for something else", async () => {
  const { read } = project({ "a\nb": "", "c -> d": "", "e ": "", "f\x1b[2J": "", "niño 1": "" });
  expect(rowsOf(await read("."))).toEqual(
    ['"a\\nb"', '"c -> d"', '"e "', '"f\\u001b[2J"', "niño 1"].map((name) => `${name} (0 bytes)`),
  );
});

test.runIf(process.platform === "linux")("lists a name that is not UTF-8", async () => {
  const { read, path } = project();
  writeFileSync(Buffer.from(path("ni\xF1o"), "latin1"), "");
  expect(rowsOf(await read("."))).toEqual(["ni\uFFFDo (the name is not UTF-8)"]);
});

test.each([
  ["in this process", 10_000],
  ["in a child process", 10],
])("shows 500 entries, and its calls reach each of the rest once, %s", async (_, inProcessEntries) => {
  const names = Array.from({ length: 1003 }, (_, index) => `f${String(index).padStart(4, "0")}`);
  const plugins = [directory({ bounds: { inProcessEntries } })];
  const { read } = project(Object.fromEntries(names.map((name) => [name, ""])), { plugins });
  const pages = [await read(".")];
  expect(pages[0]).toContain("503 more of 1003 entries");
  for (let next = readCallsIn(pages[0])[0]; next; next = readCallsIn(pages.at(-1))[0]) pages.push(await read(next));
  expect(pages.map((page) => rowsOf(page).length)).toEqual([500, 500, 3]);
  expect(pages.flatMap(rowsOf)).toEqual(names.map((name) => `${name} (0 bytes)`));
});

test("refuses an entry past the end, and offset with a call that works", async () => {
  const { read } = project({ a: "", b: "", c: "" });
  expect(await refusalOf(read(".", { selector: "from=4" }))).toContain("it has 3");
  const [call] = readCallsIn(await refusalOf(read(".", { offset: 2, limit: 1 })));
  expect(rowsOf(await read(call))).toEqual(["b (0 bytes)"]);
});

test("lists a folder in real Pi", async () => {
  const pi = await startPi(folder({ "src/a.ts": "one\n" }).cwd);
  expect((await pi.call("read", { path: "src" })).text).toBe("[src: directory, read-only]\na.ts (4 bytes)");
});
