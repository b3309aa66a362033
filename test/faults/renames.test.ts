import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { nth, site } from "./site.ts";
import { CHANGES, failure } from "./steps.ts";

const OLD = {
  gone: "a file to remove\n",
  "in/plain": "renamed as it is\n",
  edited: "renamed, and old\n",
  a: "old a\n",
};
const CALL = {
  gone: null,
  "made/deep/plain": { from: "in/plain" },
  later: { from: "edited", text: "renamed, and much newer\n" },
  relinked: { from: "link" },
  a: "a new a\n",
};
const BEFORE = { ...OLD, link: OLD.a };
const AFTER = { in: null, "made/deep/plain": OLD["in/plain"], later: CALL.later.text, relinked: CALL.a, a: CALL.a };

function prepared() {
  const place = site(OLD);
  fs.symlinkSync("a", place.path("link"));
  for (const name of ["gone", "in/plain", "edited"]) fs.chmodSync(place.path(name), 0o777);
  const modes = () => Object.keys(place.tree()).map((name) => fs.lstatSync(place.path(name)).mode);
  const old = modes();
  /** All old or all new, modes and links too. Says which. */
  const outcome = (at) => {
    const isNew = !fs.existsSync(place.path("gone"));
    expect(place.tree(), at).toEqual(isNew ? AFTER : BEFORE);
    if (!isNew) expect(modes(), at).toEqual(old);
    return isNew ? "new" : "old";
  };
  return { ...place, outcome };
}

/** Stands in for a file system on which a hard link fails so. */
function withoutLinks(code) {
  const stub = vi.spyOn(fs, "linkSync").mockImplementation(() => {
    throw failure(code);
  });
  onTestFinished(() => stub.mockRestore());
}

const isChange = ({ name }) => CHANGES.includes(name);

describe.each([
  ["on one file system", undefined],
  ["across file systems", "EXDEV"],
  ["with no hard links", "EPERM"],
])("renames and a removal %s", (_, code) => {
  test("after a kill at any change of the call and any of recovery, all is old or all is new", async () => {
    if (code) withoutLinks(code);
    const ends = new Set();
    for (let first = 1, isKilled = true; isKilled; first++) {
      for (let second = 1, reached = true; reached; second++) {
        const place = prepared();
        const counting = (left) => (step) => isChange(step) && --left === 0;
        isKilled = await place.crash(() => place.converse().rewrite(CALL), counting(first));
        reached = await place.crash(place.converse().start, counting(second));
        const next = place.converse();
        await next.start();
        ends.add(place.outcome(`${first} ${second}`));
        if (place.outcome() === "new") expect([await next.undo(), place.outcome()]).toEqual(["", "old"]);
      }
    }
    expect(ends.size).toBe(2);
  });

  test("after a kill at any change of the undo, it is done whole or can be done again, and then redone", async () => {
    if (code) withoutLinks(code);
    for (let count = 1, reached = true; reached; count++) {
      const place = prepared();
      const first = place.converse();
      await first.rewrite(CALL);
      await first.tidy();
      let left = count;
      reached = await place.crash(first.undo, (step) => isChange(step) && --left === 0);
      const next = place.converse();
      await next.start();
      if (place.outcome(`${count}`) === "new") expect(await next.undo()).toBe("");
      expect([place.outcome(), await next.redo(), place.outcome()]).toEqual(["old", "", "new"]);
    }
  });

  test.each(["EIO", "ENOSPC"])("one %s at any step does all or nothing", async (fault) => {
    if (code) withoutLinks(code);
    for (let chosen = 0, reached = true; reached; chosen++) {
      const place = prepared();
      const { result, taken } = await place.steps(
        () => place.converse().rewrite(CALL),
        ({ index }) => {
          if (index === chosen) throw failure(fault);
        },
      );
      reached = chosen < taken.length;
      const at = `${JSON.stringify(taken[chosen])} ${result}`;
      expect(place.outcome(at), at).toBe(result ? "old" : "new");
      if (result) expect(result, at).toMatch(/^Nothing written\. /);
    }
  });

  test("a file that appears under the new name at any step is never replaced", async () => {
    if (code) withoutLinks(code);
    let refused = 0;
    for (let chosen = 0, isFree = true; isFree; chosen++) {
      const place = prepared();
      const { result } = await place.steps(
        () => place.converse().rewrite(CALL),
        ({ index, name }) => {
          if (index !== chosen) return;
          // With no links, only a last look guards the rename itself.
          isFree =
            !fs.existsSync(place.path("later")) && !(name === "rename" && !fs.existsSync(place.path("in/plain")));
          if (isFree) place.put("later", "theirs\n");
        },
      );
      if (!isFree) break;
      expect([result, place.tree()]).toEqual([expect.stringMatching(/^Nothing/), { ...BEFORE, later: "theirs\n" }]);
      refused++;
    }
    expect(refused).toBeGreaterThan(40);
  });
});

test("after a real SIGKILL at each change in the project, the next start puts all back", async () => {
  const probe = prepared();
  const { taken } = await probe.steps(() => probe.converse().rewrite(CALL));
  const steps = taken.filter(({ name, path }) => /link$/.test(name) && path.startsWith("project"));
  for (const { index } of steps) {
    const place = prepared();
    expect((await place.inChild({ contents: CALL, at: index })).signal).toBe("SIGKILL");
    await place.converse().start();
    expect(place.outcome()).toBe("old");
  }
  expect(steps.length).toBe(7);
});

test("a renamed file stays the same file, for its other hard links too, there and back", async () => {
  const place = prepared();
  fs.linkSync(place.path("edited"), place.path("../twin"));
  const identity = (name) => ["ino", "mode", "nlink"].map((key) => fs.statSync(place.path(name))[key]);
  const before = identity("edited");
  const { rewrite, undo } = place.converse();
  expect([await rewrite(CALL), identity("later"), place.get("../twin")]).toEqual(["", before, CALL.later.text]);
  expect([await undo(), identity("edited"), place.get("../twin")]).toEqual(["", before, OLD.edited]);
});

const OTHER_DISK = "/dev/shm";

test.skipIf(!fs.existsSync(OTHER_DISK))("a move to a real other file system keeps bytes, mode and owner", async () => {
  const place = prepared();
  const far = fs.mkdtempSync(join(OTHER_DISK, "splice-test-"));
  onTestFinished(() => fs.rmSync(far, { recursive: true }));
  if (process.getuid() === 0) fs.chownSync(place.path("edited"), 65534, 65534);
  const state = (path) => [
    fs.readFileSync(path, "utf8"),
    ...["mode", "uid", "gid"].map((key) => fs.statSync(path)[key]),
  ];
  const before = state(place.path("edited"));
  const { rewrite, undo } = place.converse();
  expect([await rewrite({ [`${far}/in/x`]: { from: "edited" } }), state(`${far}/in/x`)]).toEqual(["", before]);
  expect([await undo(), state(place.path("edited")), fs.readdirSync(far)]).toEqual(["", before, []]);
});

test("a disk that fills under the copy, and stays full, leaves the file where it was", async () => {
  withoutLinks("EXDEV");
  const place = prepared();
  const first = nth(1, "write", "project");
  const { result } = await place.steps(
    () => place.converse().rewrite({ "made/x": { from: "edited" } }),
    (step) => {
      if (step.name === "write" && step.path.startsWith("project") && !first(step)) throw failure("ENOSPC");
    },
  );
  expect([result, place.outcome()]).toEqual(["Nothing written. made/x: the disk is full", "old"]);
});

/** Stands in for a file system that ignores the case of a file's name. */
function ignoringCase(cwd) {
  const { readdirSync } = fs;
  const stored = (path) => {
    if (dirname(String(path)) !== cwd) return path;
    return join(
      cwd,
      readdirSync(cwd).find((name) => name.toLowerCase() === basename(path).toLowerCase()) ?? basename(path),
    );
  };
  const stubs = ["lstat", "stat", "exists", "open", "unlink", "link"].map((name) => {
    const original = fs[`${name}Sync`];
    const at = name === "link" ? 1 : 0;
    return vi.spyOn(fs, `${name}Sync`).mockImplementation((...args) => original(...args.with(at, stored(args[at]))));
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const stub of stubs) stub.mockRestore();
    syncBuiltinESMExports();
  });
}

test.each([true, false])(
  "a change of case alone survives any kill, and is undone (case ignored: %s)",
  async (ignored) => {
    const [before, after] = [{ "readme.md": "old\n" }, { "README.md": "newer\n" }];
    const place = site(before);
    if (ignored) ignoringCase(place.cwd);
    expect(fs.existsSync(place.path("README.md"))).toBe(ignored);
    const call = { "README.md": { from: "readme.md", text: "newer\n" } };
    for (let count = 1, reached = true; reached; count++) {
      let left = count;
      reached = await place.crash(
        () => place.converse().rewrite(call),
        (step) => isChange(step) && --left === 0,
      );
      const next = place.converse();
      await next.start();
      if (!reached) expect(place.tree()).toEqual(after);
      if ("README.md" in place.tree()) expect([place.tree(), await next.undo()]).toEqual([after, ""]);
      expect(place.tree()).toEqual(before);
    }
  },
);

test("a link is removed or renamed itself, and a relative one only within its folder", async () => {
  const place = prepared();
  fs.symlinkSync(place.path("a"), place.path("absolute"));
  fs.symlinkSync("nowhere", place.path("dangling"));
  const { rewrite, undo, redo, tidy } = place.converse();
  expect(await rewrite({ "in/link": { from: "link" } })).toContain("link is a relative link");
  expect(await rewrite({ other: { from: "link", text: "x\n" } })).toContain("it is a link");
  expect(await rewrite({ link: null, dangling: null, "in/absolute": { from: "absolute" } })).toBe("");
  const texts = () =>
    fs
      .readdirSync(place.cwd, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isSymbolicLink())
      .map((entry) => fs.readlinkSync(join(entry.parentPath, entry.name)));
  expect([texts(), place.get("in/absolute")]).toEqual([[place.path("a")], OLD.a]);
  await tidy();
  expect([await undo(), texts()]).toEqual(["", [place.path("a"), "nowhere", "a"]]);
  expect([await redo(), texts(), place.get("a")]).toEqual(["", [place.path("a")], OLD.a]);
});

test("binary files are renamed, removed and brought back, and the log keeps only the removed one", async () => {
  const [png, latin] = [Buffer.from("\x89PNG\0\0\x01\x02\xFFkept out", "latin1"), Buffer.from("caf\xE9\r\n", "latin1")];
  const place = site({ png, latin, gone: png.subarray(0, 9) });
  const { rewrite, undo, tidy } = place.converse();
  expect(await rewrite({ "made/png": { from: "png" }, latin: null, gone: null })).toBe("");
  expect([fs.readFileSync(place.path("made/png")), Object.keys(place.tree())]).toEqual([png, ["made/png"]]);
  await tidy();
  expect(fs.readFileSync(place.shelf("done")[0], "latin1")).not.toContain("kept out");
  expect(await undo()).toBe("");
  const bytes = ["png", "latin", "gone"].map((name) => fs.readFileSync(place.path(name)));
  expect(bytes).toEqual([png, latin, png.subarray(0, 9)]);
});

test.each(["edited", "gone"])("undo does not replace a new file at the old name %s", async (name) => {
  const place = prepared();
  const { rewrite, undo } = place.converse();
  await rewrite(CALL);
  place.put(name, "theirs\n");
  expect([await undo(), place.tree()]).toEqual([
    expect.stringMatching(`^Nothing written. ${name} `),
    { ...AFTER, [name]: "theirs\n" },
  ]);
});

test.each([
  ["made a new file at the old name", ({ put }) => put("in/plain", "theirs\n")],
  ["edited the renamed file", ({ put }) => put("made/deep/plain", "theirs\n")],
])("recovery touches nothing if the user has %s", async (_, change) => {
  const place = prepared();
  await place.crash(() => place.converse().rewrite(CALL), nth(1, "unlink", "project/gone"));
  change(place);
  const left = place.tree();
  const next = place.converse();
  await next.start();
  expect([place.tree(), next.told]).toEqual([left, [expect.stringContaining("made/deep/plain changed since")]]);
});

test("a read under the old name recovers the call", async () => {
  const place = prepared();
  await place.crash(() => place.converse().rewrite(CALL), nth(1, "unlink", "project/in/plain"));
  expect([await place.converse().read("in/plain"), place.outcome()]).toEqual([
    expect.stringContaining("as it is"),
    "old",
  ]);
});
