import dns from "node:dns/promises";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import zlib from "node:zlib";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { fetchUrl } from "../../../core/net/fetch.ts";
import manifest from "../../../package.json" with { type: "json" };
import { has } from "../../support/programs.ts";
import { refusalOf } from "../../support/project.ts";
import { certificate, listen, localNetwork, redirect, reply, serve, serveProxy } from "../../support/server.ts";

beforeEach(() => localNetwork("docs.test"));

async function get(url, allow = [], { bounds, proxy } = {}) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const response = await fetchUrl(url, {
    allow,
    proxy,
    signal: stop.signal,
    bounds: { inputBytes: 1 << 20, ...bounds },
  });
  return text(response.body);
}

async function getFrom(handler) {
  const server = await serve({ "/": handler });
  return get(server.origin, [server.host]);
}

test("a request names this package and its version", async () => {
  expect(await getFrom((request, response) => response.end(request.headers["user-agent"]))).toBe(
    `pi-splice/${manifest.version}`,
  );
});

test("headers may take 256 KiB", async () => {
  const withPolicy = (bytes) => getFrom(reply("hello", { "content-security-policy": "a".repeat(bytes) }));
  expect(await withPolicy(250 << 10)).toBe("hello");
  expect(await refusalOf(withPolicy(260 << 10))).toContain("its headers are over 256 KiB");
});

describe("DNS", () => {
  test("is asked once, and the connection goes to that answer", async () => {
    const server = await serve({ "/a?b=c": reply("hello") });
    expect(await get(`http://docs.test:${server.port}/a?b=c#d`, ["docs.test"])).toBe("hello");
    expect(dns.lookup).toHaveBeenCalledOnce();
    expect(server.requests[0].headers.host).toBe(`docs.test:${server.port}`);
  });

  test("cannot lead a public name to a private address", async () => {
    const server = await serve({ "/": reply("hello") });
    const refusal = await refusalOf(get(`http://docs.test:${server.port}/`));
    expect(refusal).toBe("docs.test resolves to 127.0.0.1, a loopback address.");
    expect(server.requests).toEqual([]);
  });

  test("may not know the name", async () => {
    expect(await refusalOf(get("https://gone.test/"))).toBe("cannot reach gone.test:443: no such host.");
  });
});

describe("redirects", () => {
  test("stop after five, or as the bound says", async () => {
    const hops = [301, 302, 303, 307, 308, 302].map((status, index) => [`/${index}`, redirect(`${index + 1}`, status)]);
    const { origin, host } = await serve({ ...Object.fromEntries(hops), "/6": reply("end") });
    expect(await get(`${origin}/1`, [host])).toBe("end");
    expect(await refusalOf(get(`${origin}/0`, [host]))).toBe("over 5 redirects (redirects).");
    expect(await get(`${origin}/0`, [host], { bounds: { redirects: 6 } })).toBe("end");
  });

  test("are each held to the policy", async () => {
    const other = await serve({ "/": reply("secret") });
    const { origin, host } = await serve({
      "/away": redirect(other.origin),
      "/login": redirect(`http://me:secret@${other.host}/`),
      "/broken": redirect("http://["),
    });
    const refusal = await get(`${origin}/away`, [host]).catch((error) => error);
    expect(refusal.message).toBe(`it redirects to ${other.origin}/: 127.0.0.1 is a loopback address.`);
    expect(refusal.optIn).toEqual({ allow: [host, other.host] });
    expect(await refusalOf(get(`${origin}/login`, [host, other.host]))).toBe(
      `it redirects to ${other.origin}/: a URL with a user name or password is not fetched.`,
    );
    expect(await refusalOf(get(`${origin}/broken`, [host]))).toBe("it redirects to an invalid URL.");
    expect(other.requests).toEqual([]);
  });

  test("may be written in raw UTF-8", async () => {
    const location = Buffer.from("/niño").toString("latin1");
    const { origin, host } = await serve({ "/": redirect(location), "/ni%C3%B1o": reply("found") });
    expect(await get(origin, [host])).toBe("found");
  });
});

describe.each([
  ["gzip", zlib.gzipSync],
  ["deflate", zlib.deflateSync],
  ["br", zlib.brotliCompressSync],
  ["zstd", zlib.zstdCompressSync],
])("a %s body", (coding, compress) => {
  const headers = { "content-encoding": coding };

  test("is measured after decompression", async () => {
    const body = "a".repeat(1 << 20);
    expect((await getFrom(reply(compress(body), headers))) === body).toBe(true);
    expect(await refusalOf(getFrom(reply(compress(`${body}a`), headers)))).toContain("over the limit of 1 MiB");
  });

  test("may be empty, but not damaged", async () => {
    expect(await getFrom(reply("", headers))).toBe("");
    expect(await refusalOf(getFrom(reply("not compressed", headers)))).toBe(`the ${coding} body is damaged.`);
  });

  test("that was cut before it was served is damaged, wherever the cut", async () => {
    const packed = compress("some words, and some more words");
    for (let length = 1; length < packed.length; length++)
      expect(await refusalOf(getFrom(reply(packed.subarray(0, length), headers)))).toContain("is damaged");
  });

  test("that breaks off is not taken for a whole one", async () => {
    const breakOff = (_request, response) =>
      response.writeHead(200, headers).write(compress("some words").subarray(0, -4), () => response.destroy());
    expect(await refusalOf(getFrom(breakOff))).toBe("the connection broke before the body ended.");
  });
});

describe("a body", () => {
  test("that is declared too large is refused before it comes", async () => {
    const declare = (_request, response) => response.writeHead(200, { "content-length": 1 << 30 }).flushHeaders();
    expect(await refusalOf(getFrom(declare))).toContain("over the limit");
  });

  test("that is shorter than declared is refused", async () => {
    const short = (_request, response) =>
      response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy());
    expect(await refusalOf(getFrom(short))).toBe("the connection broke before the body ended.");
  });

  test("in several zstd frames is read to its end", async () => {
    const frames = Buffer.concat(["one, ", "", "two"].map((part) => zlib.zstdCompressSync(part)));
    expect(await getFrom(reply(frames, { "content-encoding": "zstd" }))).toBe("one, two");
  });

  test("is decompressed once at most, and an unknown coding is ignored", async () => {
    expect(await getFrom(reply("plain", { "content-encoding": "UTF-8" }))).toBe("plain");
    expect(await refusalOf(getFrom(reply("", { "content-encoding": "gzip, gzip" })))).toContain("more than once");
  });
});

test.each([
  ["hello\r\n\r\n", "its answer is not valid HTTP"],
  ["", "the server closed the connection"],
  ["HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n", "the server closed the connection"],
])("a server that answers %j gets a plain message", async (answer, cause) => {
  const { host } = await listen(createServer((socket) => socket.once("data", () => socket.end(answer))));
  expect(await refusalOf(get(`http://${host}/`, [host]))).toBe(`cannot reach ${host}: ${cause}.`);
});

describe("a proxy", () => {
  test("is only offered until the user opts in, and then resolves the name itself", async () => {
    const proxy = await serveProxy(await serve({ "/a": reply("hello") }));
    vi.stubEnv("HTTP_PROXY", `http://me:secret@${proxy.host}`);
    await expect(get("http://outside.test/a")).rejects.toMatchObject({ optIn: { proxy: "env" } });
    expect(proxy.requests).toEqual([]);
    expect(await get("http://outside.test/a", [], { proxy: "env" })).toBe("hello");
    expect(proxy.requests[0].url).toBe("http://outside.test/a");
    expect(proxy.requests[0].headers["proxy-authorization"]).toBe(`Basic ${btoa("me:secret")}`);
  });

  test("does not lift the policy", async () => {
    const server = await serve({});
    const proxy = await serveProxy(server);
    vi.stubEnv("HTTP_PROXY", proxy.host);
    const refusalFor = (host) => refusalOf(get(`http://${host}:${server.port}/`, [], { proxy: "env" }));
    expect(await refusalFor("docs.test")).toContain("resolves to 127.0.0.1");
    expect(await refusalFor("outside.test")).toContain("is not 80 or 443");
    expect(proxy.requests).toEqual([]);
  });

  test("that refuses a tunnel is named, without its password", async () => {
    const proxy = await serveProxy(await serve({}), 407);
    vi.stubEnv("HTTPS_PROXY", `http://me:secret@${proxy.host}`);
    expect(await refusalOf(get("https://outside.test/", [], { proxy: "env" }))).toBe(
      `cannot reach outside.test:443 by the proxy ${proxy.host}: the proxy answered HTTP 407.`,
    );
  });
});

describe.runIf(has("openssl"))("https", () => {
  test("checks the certificate against the name, not the pinned address", async () => {
    const { port, host, requests } = await serve({ "/": reply("hello") }, certificate("DNS:docs.test"));
    expect(await get(`https://docs.test:${port}/`, ["docs.test"])).toBe("hello");
    expect(requests[0].socket.servername).toBe("docs.test");
    expect(await refusalOf(get(`https://${host}/`, [host]))).toMatch(/does not match certificate's altnames\.$/);
  });

  test("refuses a certificate that nobody vouches for", async () => {
    const { origin, host } = await serve({}, certificate("IP:127.0.0.1", { trusted: false }));
    expect(await refusalOf(get(origin, [host]))).toBe(`cannot reach ${host}: self-signed certificate.`);
  });

  test("to a plain server says that the handshake failed", async () => {
    const { host } = await serve({});
    expect(await refusalOf(get(`https://${host}/`, [host]))).toContain("the TLS handshake failed");
  });

  test("never drops to http", async () => {
    const plain = await serve({ "/": reply("hello") });
    const secure = await serve({ "/": redirect(plain.origin) }, certificate("IP:127.0.0.1"));
    expect(await refusalOf(get(secure.origin, [secure.host, plain.host]))).toContain("https may not drop to http");
    expect(plain.requests).toEqual([]);
  });

  test("goes through a proxy's tunnel, where the certificate still counts", async () => {
    const server = await serve({ "/": reply("hello") }, certificate("DNS:outside.test"));
    const proxy = await serveProxy(server);
    vi.stubEnv("https_proxy", `http://me:secret@${proxy.host}`);
    expect(await get("https://outside.test/", [], { proxy: "env" })).toBe("hello");
    expect(proxy.requests[0].url).toBe("outside.test:443");
    expect(server.requests[0].headers.host).toBe("outside.test");
    expect(server.requests[0].headers).not.toHaveProperty("proxy-authorization");
    expect(await refusalOf(get("https://other.test/", [], { proxy: "env" }))).toContain("does not match certificate");
    await vi.waitFor(() => expect(server.sockets.size).toBe(0), 20_000);
  });
});
