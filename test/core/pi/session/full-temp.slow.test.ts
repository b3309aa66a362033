import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, it } from "vitest";
import { workplace } from "../../../support/pi.ts";
import { piCommand } from "../../../support/scripted/rpc.ts";
import { pdfOf } from "../../../support/writers/pdf-writer.ts";

// With the folder gone every write there fails, as when it is full, and that takes no privilege to arrange.
it("works after the /reload that it asks for, when the temporary folder took no writes", async () => {
  const place = workplace({ "a.txt": "one\n", "a.pdf": pdfOf(["two"]), "a.ts": "function three() {}\n" });
  mkdirSync(place.path("tmp"));
  const pi = await place.start({ keepRequests: false, env: { TMPDIR: place.path("tmp") } });
  const reads = [{ path: "a.txt" }, { path: "a.pdf", find: "two" }, { path: "a.ts", selector: "outline" }];
  const readAll = () => pi.calls(reads.map((args) => ({ tool: "read", args })));
  rmSync(place.path("tmp"), { recursive: true });
  for (const { text } of await readAll()) expect(text).toMatch(/did not load: ENOENT.*run \/reload/);
  mkdirSync(place.path("tmp"), { recursive: true });
  await pi.command("/reload-now");
  expect((await readAll()).map(({ text }) => /one|two|three/.exec(text)?.[0])).toEqual(["one", "two", "three"]);
}, 120_000);

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", tmpdir()]).status === 0;

// A full disk, unlike a missing folder, leaves empty files in the loader's cache.
it.skipIf(!canMount)("names a full temporary folder, and works once there is room", async () => {
  const place = workplace({ "a.pdf": pdfOf(["two"]), "a.ts": "function three() {}\n", "tmp/.keep": "" });
  const command = piCommand().map((word) => `'${word}'`);
  const mounted = `mount -t tmpfs -o size=32m none "$TMPDIR" && exec "$@"`;
  writeFileSync(place.path("pi"), `#!/bin/sh\nexec unshare -rm sh -c '${mounted}' sh ${command.join(" ")} "$@"`, {
    mode: 0o755,
  });
  const pi = await place.start({ keepRequests: false, binary: place.path("pi"), env: { TMPDIR: place.path("tmp") } });
  const reads = [
    { path: "a.pdf", find: "two" },
    { path: "a.ts", selector: "outline" },
  ];
  const readAll = async () => (await pi.calls(reads.map((args) => ({ tool: "read", args })))).map(({ text }) => text);
  const filler = `/proc/${pi.child.pid}/root${place.path("tmp/filler")}`;
  expect(() => writeFileSync(filler, Buffer.alloc(33 << 20))).toThrow("ENOSPC");
  for (const text of await readAll()) expect(text).toMatch(/is full|no space left/);
  rmSync(filler);
  await pi.command("/reload-now");
  expect(await readAll()).toEqual([expect.stringContaining("[1 hit]"), expect.stringContaining("three()")]);
});
