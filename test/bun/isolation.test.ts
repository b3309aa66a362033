import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { compilePi } from "../support/bun.ts";
import { workplace } from "../support/pi.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

const onBun = compilePi();

it("reads a PDF without running the preload of the project's bunfig.toml", async () => {
  const place = workplace({
    "a.pdf": pdfOf(["Words on a page"]),
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": 'require("node:fs").writeFileSync(__dirname + "/preloaded", "");\n',
    ".env": "FROM_THE_PROJECT=yes\n",
  });
  const pi = await place.start(onBun);
  expect((await pi.call("read", { path: "a.pdf" })).text).toContain("Words on a page");
  expect(existsSync(place.path("preloaded"))).toBe(false);
});

it("runs a parser on Bun, without the project's .env", async () => {
  const config = `export default { plugins: [{
    name: "x", api: 1, summary: "a test", match: { extensions: [".x"] },
    bounds: { inputBytes: 1000, outputBytes: 1000, timeoutMs: 60000 },
    project: (_, { isolate }) => isolate(new URL("./parse.ts", import.meta.url)),
  }] };`;
  const parser = "export default () => ({ text: [typeof Bun, process.env.FROM_THE_PROJECT ?? 'unset'].join() });";
  const place = workplace(
    { "a.x": "content", ".env": "FROM_THE_PROJECT=yes\n" },
    { "plugins.config.ts": config, "parse.ts": parser },
  );
  const pi = await place.start(onBun);
  expect((await pi.call("read", { path: "a.x" })).text).toBe("[a.x: x, read-only]\nobject,unset");
});

it("keeps a parser warm on Bun, and kills one that balloons", async () => {
  const config = `export default { plugins: [{
    name: "x", api: 1, summary: "a test", match: { extensions: [".x"] },
    bounds: { inputBytes: 1000, outputBytes: 1000, timeoutMs: 60000, memoryBytes: 400 << 20 },
    project: (_, { isolate }) => isolate(new URL("./parse.ts", import.meta.url)),
  }] };`;
  const parser = `export default async (input) => {
    for (const kept = []; input.name === "big.x"; ) kept.push(Buffer.alloc(1 << 20, 1));
    return { text: String(process.pid) };
  };`;
  const place = workplace({ "a.x": "a", "big.x": "b" }, { "plugins.config.ts": config, "parse.ts": parser });
  const pi = await place.start(onBun);
  const read = async (path) => (await pi.call("read", { path })).text;
  const first = await read("a.x");
  expect([first, await read("a.x")]).toEqual([expect.stringMatching(/\n\d+$/), first]);
  expect(await read("big.x")).toContain("over 400 MiB of memory");
  expect(await read("a.x")).not.toBe(first);
  await pi.stop();
});
