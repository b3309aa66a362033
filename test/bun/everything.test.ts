import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { kindOfHost } from "../../core/net/policy.ts";
import { entriesOf, packWith, tarOf, zipOf } from "../support/archives.ts";
import { compilePi } from "../support/bun.ts";
import { mockGithub } from "../support/github.ts";
import { docx, paragraph, xlsx } from "../support/office.ts";
import { configOf, firstLineEdits, piExample, workplace } from "../support/pi.ts";
import { PACKAGE_ROOT } from "../support/scripted/scripted-pi.ts";
import { redirect, reply, serve } from "../support/server.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

const onBun = compilePi();

it("reads through each projector", async () => {
  await mockGithub();
  const members = entriesOf({ "m.txt": "a member\n" });
  const cell = { cell_type: "code", source: ["print('a cell')"], outputs: [], metadata: {} };
  const place = workplace({
    "a.pdf": pdfOf(["Words on a page"]),
    "a.html": "<!doctype html><html><body><h1>A heading</h1><p>Some words.</p></body></html>",
    "a.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 4, metadata: {}, cells: [cell] }),
    "a.py": "x = 1\ndef f():\n    pass\n",
    "a.csv": "a,b\n".repeat(3001),
    "a.docx": docx(paragraph("A letter")),
    "a.xlsx": xlsx({ Rates: [[{ value: 0.075, format: "0.0%" }, "a year"]] }),
    "a.zip": zipOf(members),
    "a.tar.gz": gzipSync(tarOf(members)),
    "a.tar.zst": packWith("zstd", tarOf(members)),
    "a.tar.xz": packWith("xz", tarOf(members)),
  });
  const database = new DatabaseSync(place.path("a.db"));
  database.exec("create table t (c); insert into t values ('a row')");
  database.close();
  const pi = await place.start(onBun);
  for (const [path, expected] of Object.entries({
    ".": "a.tar.gz",
    "a.pdf": "Words on a page",
    "a.pdf:image=1": "[image/png]",
    "a.html": "# A heading",
    "a.ipynb": "print('a cell')",
    "a.py:symbol=f": "2:def f():",
    "a.docx": "A letter",
    "a.xlsx": "| 7.5% | a year |",
    "a.zip:m.txt": "a member",
    "a.tar.gz:m.txt": "a member",
    "a.tar.zst:m.txt": "a member",
    "a.tar.xz:m.txt": "a member",
    "a.db:t": "a row",
    "a.csv": "3000 rows",
    ".:outline": "a.py: ",
    ".:symbol=f": "2:def f():",
    "https://github.com/acme/shop/pull/7": "acme/shop",
  }))
    expect
      .soft(await pi.call("read", { path }))
      .toMatchObject({ isError: false, text: expect.stringContaining(expected) });
  expect((await pi.call("read", { path: ".", find: "a member" })).text).toContain("[4 hits in 4 files]");
  expect(pi.stderr + pi.told()).toBe("");
});

it("writes with each editor, under a config and another extension's guard", async () => {
  const place = workplace(
    { "a.txt": Buffer.from("0\r\ncaf\xE9", "latin1"), ".env": "0\n" },
    { "plugins.config.ts": configOf('{ encodings: { "*.txt": "windows-1252" } }') },
  );
  const pi = await place.start({ ...onBun, after: [piExample("protected-paths.ts")] });
  for (const [index, tool] of ["edit", "quick_edit", "target_edit"].entries()) {
    await pi.call(tool, firstLineEdits("a.txt", await pi.tag("a.txt"), `${index}`, `${index + 1}`)[tool]);
    expect(place.bytes("a.txt").toString("latin1")).toBe(`${index + 1}\r\ncaf\xE9`);
    expect((await pi.call(tool, firstLineEdits(".env", await pi.tag(".env"), "0", "1")[tool])).text).toContain(
      "protected",
    );
  }
  await pi.call("edit", { path: "new/b.md", edits: [{ after: "end", move: "a.txt:2" }] });
  expect(place.get("new/b.md")).toContain("café");
  expect(await pi.command("/undo-edit")).toContain("a.txt");
  expect(place.bytes("a.txt").toString("latin1")).toBe("3\r\ncaf\xE9");
});

it("holds URLs to the address policy, and takes no proxy unasked", async () => {
  const [other, proxy] = [await serve({ "/": reply("private") }), await serve({})];
  const allowed = await serve({
    "/": reply("hello", { "content-type": "text/plain", long: "a".repeat(34_000) }),
    "/on": redirect(other.origin),
  });
  const config = configOf(`{ plugins: [url({ allow: ["${allowed.host}"] })] }`, "url");
  // The policy is asked about these strings, and nothing connects to them.
  const hosts = ["10.0.0.1", "169.254.169.254", "::ffff:7f00:1", "fd00::1", "1.1.1.1", "a.localhost"];
  const judge = `import { kindOfHost } from ${JSON.stringify(join(PACKAGE_ROOT, "core/net/policy.ts"))};
    export default (pi) => pi.registerCommand("kinds", {
      handler: async (hosts, ctx) => ctx.ui.notify(JSON.stringify(hosts.split(" ").map((host) => kindOfHost(host)))),
    });`;
  const place = workplace({ "judge.ts": judge }, { "plugins.config.ts": config });
  const env = { http_proxy: proxy.origin, no_proxy: undefined, NO_PROXY: undefined };
  const pi = await place.start({ ...onBun, env, after: [place.path("judge.ts")] });
  expect(await pi.command(`/kinds ${hosts.join(" ")}`)).toBe(JSON.stringify(hosts.map((host) => kindOfHost(host))));
  for (const path of [other.origin, `${allowed.origin}/on`])
    expect.soft((await pi.call("read", { path })).text).toContain("loopback");
  expect.soft((await pi.call("read", { path: allowed.origin })).text).toContain("hello");
  expect([other.requests, proxy.requests]).toEqual([[], []]);
});
