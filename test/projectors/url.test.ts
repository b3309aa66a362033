import { gzipSync } from "node:zlib";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { url } from "../../projectors/url/index.ts";
import { entriesOf, tarOf, zipOf } from "../support/archives.ts";
import { notebookOf } from "../support/notebooks.ts";
import { configOf, workplace } from "../support/pi.ts";
import { project, readCallsIn, refusalOf } from "../support/project.ts";
import { localNetwork, redirect, reply, serve, serveProxy } from "../support/server.ts";
import { pdfOf } from "../support/writers/pdf-writer.ts";

beforeEach(() => localNetwork());

const typed = (body, type, status) => reply(body, { "content-type": type }, status);

/** A server, and a project that is allowed to read it. */
async function site(routes, bounds = {}, plugins = []) {
  const server = await serve(routes);
  const place = project({}, { plugins: [url({ allow: [server.host], bounds }), ...plugins] });
  return { ...server, place, read: (path, args) => place.read(server.origin + path, args) };
}

describe("text", () => {
  test("is numbered, read-only and untagged; raw gives the body alone", async () => {
    const { origin, read } = await site({ "/a.txt": reply("one\ntwo\n") });
    expect(await read("/a.txt")).toBe(`[${origin}/a.txt: text, read-only]\n1:one\n2:two`);
    expect(await read("/a.txt", { selector: "raw" })).toBe("one\ntwo\n");
  });

  test("takes lines, and ignores an anchor", async () => {
    const { read } = await site({ "/a": reply("one\ntwo\nthree\n") });
    for (const [path, args] of [["/a:2-2"], ["/a#1-2", { ranges: "2" }], ["/a#usage", { ranges: "2" }]])
      expect(await read(path, args)).toMatch(/\]\n2:two\n\[/);
  });

  test("that is cut goes on with the call given", async () => {
    const { read, place } = await site({ "/a?v=1": reply("line\n".repeat(2_001)) });
    expect(await place.read(readCallsIn(await read("/a?v=1"))[0])).toMatch(/\n2001:line$/);
  });

  test.each([
    ["text/plain; charset=ISO-8859-1", Buffer.from("niño", "latin1"), "niño"],
    ['text/csv;Charset="Shift_JIS"', Buffer.from("93fa967b", "hex"), "日本"],
    ["text/plain; charset=utf-16le", Buffer.from("niño", "utf16le"), "niño"],
    ["text/plain; charset=latin1", Buffer.from([0x93, 0x80, 0x94]), "“€”"],
    ["application/json", Buffer.from("niño"), "niño"],
  ])("is decoded as %s declares", async (type, body, text) => {
    const { read } = await site({ "/": typed(body, type) });
    expect(await read("/")).toContain(`read-only]\n1:${text}`);
  });

  test("that is empty, binary or undecodable says so", async () => {
    const { read } = await site({
      "/empty": reply("", {}, 204),
      "/binary": reply(Buffer.alloc(100)),
      "/latin": reply(Buffer.from("niño", "latin1")),
    });
    expect(await read("/empty")).toContain("[empty]");
    expect(await read("/binary")).toContain("binary data, 100 bytes");
    expect(await read("/latin")).toContain("not valid UTF-8");
  });
});

test("a projector gets the body's name, type, final URL and part", async () => {
  const facts = {
    name: "facts",
    api: 1,
    summary: "facts",
    match: { extensions: [".facts"] },
    parts: { pattern: /^p=\d$/, forms: "p=N" },
    bounds: { inputBytes: 100, outputBytes: 1_000, timeoutMs: 30_000 },
    project: ({ name, mediaType, url, part }) => ({ text: [name, mediaType, url, part].join("|") }),
  };
  const routes = { "/my%20own.facts": redirect("/blob/81f3"), "/blob/81f3": typed("x", "a/b") };
  const { origin, read } = await site(routes, {}, [facts]);
  expect(await read("/my own.facts#p=2")).toContain(`\nmy own.facts|a/b|${origin}/blob/81f3|p=2`);
});

test.each([
  'attachment; filename="fit one.ipynb"',
  "attachment; filename=fit one.ipynb;",
  "attachment; filename=fit; filename*=UTF-8''caf%C3%A9.ipynb",
])("a download is read by the name in %s", async (disposition) => {
  const { read } = await site({ "/get.php": reply(notebookOf(["print(1)"]), { "content-disposition": disposition }) });
  expect(await read("/get.php")).toContain("notebook, 1 cell");
});

describe("a page", () => {
  test.each(["0; url=/latest/", "5;URL='../latest/'", "0, /latest/"])(
    "names where a refresh of %s leads",
    async (content) => {
      const { origin, read } = await site({
        "/a/": typed(`<meta http-equiv="Refresh" content="${content}">`, "text/html"),
      });
      expect(await read("/a/")).toMatch(new RegExp(`\\]\\n\\[Redirects to ${origin}/latest/\\]$`));
    },
  );

  test("that only reloads itself is no redirect", async () => {
    const { read } = await site({ "/": typed('<meta http-equiv="refresh" content="30"><p>Status', "text/html") });
    expect(await read("/")).toMatch(/\]\nStatus$/);
  });

  test.each([
    ["its header", "text/html; charset=ISO-8859-1", ""],
    ["a meta tag", "text/html", '<meta charset="iso-8859-1">'],
    ["its header, over a meta tag", "text/html; charset=ISO-8859-1", '<meta charset="utf-8">'],
  ])("is Latin-1 by %s", async (_how, type, meta) => {
    const { read } = await site({ "/": typed(Buffer.from(`${meta}<p>El niño</p>`, "latin1"), type) });
    expect(await read("/#intro")).toMatch(/^El niño$/m);
  });

  test("has links from where the redirects ended, and is not fetched from further", async () => {
    const page = '<p>See <a href="next">the next page</a>.</p><img src="logo.png">';
    const { origin, read, requests } = await site({ "/": redirect("/v2/"), "/v2/": typed(page, "text/html") });
    expect(await read("/")).toMatch(new RegExp(`\\[the next page\\]\\((${origin})?/v2/next\\)`));
    expect(requests.map((request) => request.url)).toEqual(["/", "/v2/"]);
    expect(await read("/", { selector: "raw" })).toBe(page);
  });

  test("is read as a page even under a PDF's name", async () => {
    const { read } = await site({ "/a.pdf": typed("<p>Please sign in</p>", "text/html") });
    expect(await read("/a.pdf")).toMatch(/^Please sign in$/m);
  });
});

describe("nesting", () => {
  const pdf = pdfOf(["First words", "Second words"]);

  test("finds a PDF by its bytes, and a page by the fragment that browsers use", async () => {
    const { read } = await site({ "/download?id=1": typed(pdf, "application/octet-stream") });
    expect((await read("/download?id=1#page=2")).match(/\w+ words/g)).toEqual(["Second words"]);
  });

  test("reaches a page of a PDF in a zip", async () => {
    const { read } = await site({ "/a.zip": reply(zipOf([{ name: "my docs/b.pdf", data: pdf }])) });
    expect(await read("/a.zip")).toContain("my docs/b.pdf");
    for (const [path, args] of [["/a.zip#my%20docs/b.pdf:page=2"], ["/a.zip#my docs/b.pdf", { selector: "page=2" }]])
      expect((await read(path, args)).match(/\w+ words/g)).toEqual(["Second words"]);
  });

  test.each([{}, { "content-encoding": "gzip" }])(
    "reaches the members of a tarball served with %j",
    async (headers) => {
      const files = { "a.ipynb": notebookOf(["print(1)"]), "log.txt": "line\n".repeat(2_001) };
      const { read, place } = await site({ "/a.tar.gz": reply(gzipSync(tarOf(entriesOf(files))), headers) });
      expect(await read("/a.tar.gz#a.ipynb")).toMatch(/^print\(1\)$/m);
      expect(await place.read(readCallsIn(await read("/a.tar.gz#log.txt"))[0])).toMatch(/\n2001:line$/);
      expect(await refusalOf(read("/a.tar.gz#gone.txt"))).toContain("no such member");
    },
  );
});

test("in real Pi, the line that a refusal shows opens the server, and no proxy is used unasked", async () => {
  const server = await serve({ "/": reply(gzipSync("hello"), { "content-encoding": "gzip" }) });
  const proxy = await serveProxy(server);
  const place = workplace();
  const env = { HTTP_PROXY: `http://${proxy.host}`, NODE_USE_ENV_PROXY: "1" };
  const readInPi = async () => (await place.start({ env })).call("read", { path: server.origin });
  const refusal = await readInPi();
  expect(refusal.isError).toBe(true);

  place.put(".pi/plugins.config.ts", configOf(`{ ${/plugins: \[.*\]/.exec(refusal.text)[0]} }`, "url"));
  place.trust();
  expect((await readInPi()).text).toContain("1:hello");
  expect(proxy.requests).toEqual([]);
});

describe("a refusal", () => {
  test("shows a config line that works, and keeps the user's options", async () => {
    const { origin, host, requests } = await serve({ "/": reply("hello") });
    const readWith = (plugin) => project({}, { plugins: [plugin] }).read(origin);
    const refusal = await refusalOf(readWith(url({ allow: ["wiki"], bounds: { redirects: 1 } })));
    const line = `url({ allow: ["wiki", "${host}"], bounds: { redirects: 1 } })`;
    expect(refusal).toBe(
      `${origin}: url: 127.0.0.1 is a loopback address. The user can opt in with this in .pi/plugins.config.ts: \`import { url } from "pi-splice"; export default { plugins: [${line}] };\``,
    );
    expect(requests).toEqual([]);
    expect(await readWith(new Function("url", `return ${line}`)(url))).toContain("1:hello");
  });

  test("gives an HTTP status in a few words", async () => {
    const { origin, read } = await site({
      "/private": redirect("/login?next=private"),
      "/login?next=private": reply("Sign in", {}, 401),
      "/odd": reply("", {}, 599),
      "/nowhere": reply("", {}, 302),
    });
    expect(await refusalOf(read("/gone"))).toBe(
      `${origin}/gone: url: HTTP 404 Not Found. The server says: <h1>Lost?</h1>`,
    );
    expect(await refusalOf(read("/private"))).toContain(`401 Unauthorized at ${origin}/login. read sends no cookies`);
    expect(await refusalOf(read("/odd"))).toMatch(/HTTP 599\.$/);
    expect(await refusalOf(read("/nowhere"))).toMatch(/HTTP 302 Found\.$/);
  });

  test.each([
    [
      "an API's words",
      typed('{\n  "error": "no q"\u001b\n}', "application/json", 400),
      ' The server says: { "error": "no q" }',
    ],
    [
      "a page's words",
      typed("<style>p{}</style><h1>No such\n<b>key</b></h1>", "text/html", 400),
      " The server says: No such key",
    ],
    ["the start of a long body", reply("x".repeat(1 << 20), {}, 400), ` The server says: ${"x".repeat(1_000)}…`],
    ["no body that repeats the status", reply("Bad request\n", {}, 400), ""],
    ["no picture", typed("GIF89a", "image/gif", 400), ""],
    ["no damaged body", reply("x", { "content-encoding": "gzip" }, 400), ""],
    ["a wait", reply("", { "retry-after": "120" }, 400), " Retry after 120 s."],
    [
      "a date",
      reply("", { "retry-after": "Fri, 31 Dec 1999 23:59:59 GMT" }, 400),
      " Retry after Fri, 31 Dec 1999 23:59:59 GMT.",
    ],
    ["a body that stalls", (_, response) => response.writeHead(400).write("so far"), " The server says: so far"],
  ])("quotes %s", async (_, handler, rest) => {
    const { origin, read } = await site({ "/": handler });
    expect(await refusalOf(read("/"))).toBe(`${origin}/: url: HTTP 400 Bad Request.${rest}`);
  });

  test("names a URL that cannot be parsed", async () => {
    expect(await refusalOf(project().read("https://two words/"))).toContain("not a valid URL");
  });

  test("stops a bomb at 32 MiB", async () => {
    const bomb = Buffer.concat(Array(2_000).fill(gzipSync(Buffer.alloc(1 << 20))));
    const { read } = await site({ "/": reply(bomb, { "content-encoding": "gzip" }) });
    expect(await refusalOf(read("/"))).toContain("over the limit of 32 MiB (inputBytes)");
  });
});

describe.each([
  ["never answers", () => {}],
  ["stalls in the body", (_request, response) => response.write("more to come")],
])("a server that %s is hung up on", (_name, stall) => {
  test("at the deadline", async () => {
    const { read, sockets } = await site({ "/": stall }, { timeoutMs: 300 });
    expect(await refusalOf(read("/"))).toContain("(timeoutMs)");
    await vi.waitFor(() => expect(sockets.size).toBe(0), 20_000);
  });

  test("on abort", async () => {
    const { origin, place, requests, sockets } = await site({ "/": stall });
    const stop = new AbortController();
    const refusal = refusalOf(place.engine.read({ path: origin }, stop.signal));
    await vi.waitFor(() => expect(requests).toHaveLength(1), 20_000);
    stop.abort();
    expect(await refusal).toBe("Operation aborted");
    await vi.waitFor(() => expect(sockets.size).toBe(0), 20_000);
  });
});
