import type { LookupAddress } from "node:dns";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http, { type ClientRequest, type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import { isIP, type Socket, type TcpNetConnectOpts } from "node:net";
import tls from "node:tls";
import { authorityOf, hostOf, portOf } from "./policy.ts";
import { proxyHeaders } from "./proxy.ts";

/** As in Chrome. Node's own 16 KiB is less than some sites' security policy. */
export const HEADER_BYTES = 256 << 10;

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

const HEADERS = {
  "user-agent": `pi-splice/${version}`,
  accept: "*/*",
  // Not deflate, which servers frame in two ways, nor zstd, which is held whole to be decoded.
  "accept-encoding": "gzip, br",
};

/** GETs `url` from `addresses` and no other, so that a second answer from DNS cannot lead elsewhere. */
export function getDirectly(url: URL, addresses: LookupAddress[], signal: AbortSignal): Promise<IncomingMessage> {
  return responseTo(
    send(url, {
      path: url.pathname + url.search,
      headers: { ...HEADERS, host: url.host },
      lookup: (_host, _options, answer) => process.nextTick(answer, null, addresses),
      autoSelectFamily: true,
      // Node's own 250 ms gives up on distant servers.
      autoSelectFamilyAttemptTimeout: 2_000,
      signal,
    }),
  );
}

export async function getByProxy(url: URL, proxy: URL, signal: AbortSignal): Promise<IncomingMessage> {
  const path = url.pathname + url.search;
  const headers = { ...HEADERS, host: url.host };
  if (url.protocol === "http:") {
    return responseTo(
      send(proxy, { path: url.origin + path, headers: { ...headers, ...proxyHeaders(proxy) }, signal }),
    );
  }
  const socket = await tunnel(authorityOf(url), proxy, signal);
  const createConnection = (): Socket => tls.connect({ socket, ...identityOf(url) });
  return responseTo(https.request({ path, headers, createConnection, signal, maxHeaderSize: HEADER_BYTES }).end());
}

async function tunnel(target: string, proxy: URL, signal: AbortSignal): Promise<Socket> {
  const headers = { host: target, ...proxyHeaders(proxy) };
  const request = send(proxy, { method: "CONNECT", path: target, headers, signal });
  const [{ statusCode }, socket] = (await once(request, "connect")) as [IncomingMessage, Socket];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the proxy answered HTTP ${statusCode}`);
}

/** The shared agent is avoided: it keeps sockets from other lookups, and may follow the environment's proxy. */
function send(server: URL, options: RequestOptions & Partial<TcpNetConnectOpts>): ClientRequest {
  const client = server.protocol === "https:" ? https : http;
  const place = { ...identityOf(server), port: portOf(server) };
  return client.request({ ...options, ...place, agent: false, maxHeaderSize: HEADER_BYTES }).end();
}

/** The name that the server's certificate must bear. TLS has no place for an IP address in `servername`. */
function identityOf(url: URL): { host: string; servername: string } {
  const host = hostOf(url);
  return { host, servername: isIP(host) ? "" : host };
}

function responseTo(request: ClientRequest): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    // The error listener stays: a socket can fail after the response has begun.
    request.on("response", resolve).on("error", reject);
    request.on("close", () => reject(new Error("the server closed the connection")));
  });
}
