import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { folder, startPi } from "../support/project.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

const limitFiles = ({ child }, bytes) => execFileSync("prlimit", [`--pid=${child.pid}`, `--fsize=${bytes}:`]);

// Neither takes a privilege to arrange. The second leaves empty files behind, as a full disk does.
it.each([
  ["is gone", (tmp) => rmSync(tmp, { recursive: true }), (tmp) => mkdirSync(tmp, { recursive: true })],
  ["takes no bytes", (_, pi) => limitFiles(pi, 0), (_, pi) => limitFiles(pi, "unlimited")],
])("keeps no failure from a time when the temporary folder %s", async (_, spoil, mend) => {
  const place = folder({ "a.txt": "one\n", "a.pdf": pdfOf(["two"]), "a.ts": "function three() {}\n" });
  mkdirSync(place.path("tmp"));
  const pi = await startPi(place.cwd, { env: { TMPDIR: place.path("tmp") } });
  const reads = [{ path: "a.txt" }, { path: "a.pdf", find: "two" }, { path: "a.ts", selector: "outline" }];
  const readAll = () => pi.calls(reads.map((args) => ({ tool: "read", args })));
  spoil(place.path("tmp"), pi);
  expect((await pi.call("read", reads[0])).text).toContain("1:one");
  expect((await pi.call("read", reads[1])).isError).toBe(true);
  await readAll();
  mend(place.path("tmp"), pi);
  expect((await readAll()).map(({ text }) => /one|two|three/.exec(text)?.[0])).toEqual(["one", "two", "three"]);
});
