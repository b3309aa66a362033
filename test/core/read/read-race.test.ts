import { expect, it } from "vitest";
import { project } from "../../support/project.ts";

it("shows one whole version of a file that is written in place after it was opened", async () => {
  const rewriter = {
    name: "rewriter",
    api: 1,
    summary: "a test",
    match: { extensions: [".txt"] },
    bounds: { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs: 5_000 },
    live: true,
    project: () => place.put("a.txt", "a longer first line\nand another\n"),
  };
  const place = project({ "a.txt": "short\n" }, { plugins: [rewriter] });
  expect(await place.read("a.txt")).toMatch(/\]\n1:a longer first line\n2:and another$/);
});
