import { describe, expect, test } from "vitest";
import { kindOfAddress, objectToConnection, objectToUrl } from "../../../core/net/policy.ts";
import { parseProxy, proxyHeaders, proxySetting } from "../../../core/net/proxy.ts";

// Everything here is a function of strings: nothing is looked up or connected to.
const before = (url, allow = [], from = undefined) => objectToUrl(new URL(url), allow, from && new URL(from));
const after = (url, addresses, allow = []) => objectToConnection(new URL(url), allow, addresses);

describe("addresses", () => {
  test.each(
    Object.entries({
      loopback: "127.0.0.1 127.255.255.254 0.0.0.0 ::1 :: 64:ff9b::7f00:1",
      private: "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fc00::1 fd12::1",
      "link-local": "169.254.1.1 fe80::1 fe80::1%eth0",
      "cloud metadata": "169.254.169.254 169.254.170.2 168.63.129.16 100.100.100.200 fd00:ec2::254 64:ff9b::a9fe:a9fe",
      documentation: "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 3fff::1",
      multicast: "224.0.0.1 ff02::1",
      reserved: "192.0.0.192 198.18.0.1 240.0.0.1 255.255.255.255 ::7f00:1 ::ffff:7f00:1 2002:7f00:1:: 2001::1 4000::1",
    }),
  )("%s", (kind, addresses) => {
    for (const address of addresses.split(" ")) expect(kindOfAddress(address), address).toBe(kind);
  });

  test("the neighbours of those ranges are public", () => {
    const addresses =
      "9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.128.0.0 168.63.129.17 2600::1 64:ff9b::b00:1";
    for (const address of addresses.split(" ")) expect(kindOfAddress(address), address).toBeUndefined();
  });
});

describe("a URL", () => {
  test.each(["2130706433", "0x7f.1", "0177.0.0.1", "127.1", "0", "①②⑦.0.0.1", "[0::1]", "LOCALHOST.", "app.localhost"])(
    "cannot spell loopback as %s",
    (host) => expect(before(`http://${host}/`).reason).toContain("is a loopback address"),
  );

  test.each(["wiki", "printer.local", "git.corp.internal", "nas.home.arpa"])("names no public host as %s", (host) => {
    expect(before(`https://${host}/`)).toEqual({ reason: `${host} is a private address.`, entry: `${host}:443` });
  });

  test.each(["169.254.169.254", "metadata.google.internal", "[fe80::1]"])("is offered no way to %s", (host) => {
    expect(before(`http://${host}/`)).toEqual({ reason: expect.stringMatching(/metadata|link-local/) });
  });

  test("holds no credentials, even for an allowed host", () => {
    for (const user of ["me:secret", "token", ":secret"])
      expect(before(`https://${user}@example.com/`, ["example.com"]).reason).toContain("user name or password");
  });

  test("is http or https, and never drops from one to the other", () => {
    expect(before("file:///etc/hosts", [], "http://example.com/").reason).toContain("only http and https");
    expect(before("http://example.com/", ["example.com"], "https://example.com/").reason).toContain("may not drop");
    expect(before("https://example.com/", [], "http://example.com/")).toBeUndefined();
  });
});

describe("a connection", () => {
  test("needs every address to be public", () => {
    expect(after("https://example.com/", ["11.0.0.1", "2600::1"])).toBeUndefined();
    expect(after("https://example.com/", ["11.0.0.1", "10.0.0.1"])).toEqual({
      reason: "example.com resolves to 10.0.0.1, a private address.",
      entry: "example.com:443",
    });
  });

  test("goes to port 80 or 443", () => {
    expect(after("http://example.com:443/", ["11.0.0.1"])).toBeUndefined();
    for (const port of [0, 22, 8080])
      expect(after(`http://example.com:${port}/`, ["11.0.0.1"]).entry).toBe(`example.com:${port}`);
  });
});

test.each([
  ["localhost:3000", "http://localhost:3000/", true],
  ["LocalHost:3000", "http://localhost.:3000/", true],
  ["localhost", "http://localhost:5173/", true],
  ["wiki:80", "http://wiki/", true],
  ["wiki:443", "https://wiki/", true],
  ["[::1]:3000", "http://[0::1]:3000/", true],
  ["[::1]", "http://[::1]:3000/", true],
  ["localhost:3000", "http://localhost:3001/", false],
  ["localhost:3000", "http://127.0.0.1:3000/", false],
  ["localhost", "http://app.localhost/", false],
  ["wiki:80", "https://wiki/", false],
  ["", "http://localhost/", false],
])("allowing %s opens %s: %s", (entry, url, opens) => {
  expect(before(url, [entry]) === undefined).toBe(opens);
  expect(after(url, ["127.0.0.1"], [entry]) === undefined).toBe(opens);
});

describe("the environment's proxy", () => {
  const choose = (url, env) => proxySetting(new URL(url), env);

  test("goes by scheme, lower case first, and never serves loopback", () => {
    const env = { HTTP_PROXY: "a", HTTPS_PROXY: "b", https_proxy: "c" };
    expect(choose("http://example.com/", env)).toBe("a");
    expect(choose("https://example.com/", env)).toBe("c");
    expect(choose("http://localhost:3000/", env)).toBeUndefined();
  });

  test.each([
    ["*", true],
    ["example.com", true],
    ["a.test, .EXAMPLE.com", true],
    ["*.example.com", true],
    ["docs.example.com:443", true],
    ["docs.example.com:80", false],
    ["ample.com", false],
    [",", false],
  ])("NO_PROXY=%s exempts docs.example.com: %s", (NO_PROXY, exempt) => {
    expect(choose("https://docs.example.com/", { HTTPS_PROXY: "p", NO_PROXY })).toBe(exempt ? undefined : "p");
  });

  test("may lack a scheme, and its password stays out of errors", () => {
    expect(parseProxy("proxy.test:3128").href).toBe("http://proxy.test:3128/");
    expect(proxyHeaders(parseProxy("me:p%40ss@proxy.test"))).toEqual({
      "proxy-authorization": `Basic ${btoa("me:p@ss")}`,
    });
    expect(() => parseProxy("socks5://me:secret@proxy.test")).toThrow(/^the proxy in the environment is not an http/);
  });
});
