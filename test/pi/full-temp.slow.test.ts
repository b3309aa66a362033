import { mkdirSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { folder, startPi } from "../support/project.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

// With the folder gone every write there fails, as when it is full, and that takes no privilege to arrange.
it("keeps no failure from a time when the temporary folder took no writes", async () => {
  const place = folder({ "a.txt": "one\n", "a.pdf": pdfOf(["two"]), "a.ts": "function three() {}\n" });
  mkdirSync(place.path("tmp"));
  const pi = await startPi(place.cwd, { env: { TMPDIR: place.path("tmp") } });
  const reads = [{ path: "a.txt" }, { path: "a.pdf", find: "two" }, { path: "a.ts", selector: "outline" }];
  const readAll = () => pi.calls(reads.map((args) => ({ tool: "read", args })));
  rmSync(place.path("tmp"), { recursive: true });
  expect((await pi.call("read", reads[0])).text).toContain("1:one");
  expect((await pi.call("read", reads[1])).isError).toBe(true);
  await readAll();
  mkdirSync(place.path("tmp"), { recursive: true });
  expect((await readAll()).map(({ text }) => /one|two|three/.exec(text)?.[0])).toEqual(["one", "two", "three"]);
}, 120_000);
