import { execFileSync } from "node:child_process";
import dns from "node:dns/promises";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import tls from "node:tls";
import { onTestFinished, vi } from "vitest";
import { folder } from "./project.ts";

/** Listens on a free loopback port, or on a socket file, until the test ends. */
export async function listen(server, place = { host: "127.0.0.1", port: 0 }) {
  const sockets = new Set();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => {});
  });
  await once(server.listen(place), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, sockets };
}

export const reply =
  (body, headers = {}, status = 200) =>
  (_request, response) =>
    response.writeHead(status, headers).end(body);

export const redirect = (location, status = 302) => reply("", { location }, status);

/** A web server with a handler for each path. With `credentials` it speaks https. */
export async function serve(routes, credentials = undefined) {
  const requests = [];
  const handle = (request, response) => {
    requests.push(request);
    (routes[request.url] ?? reply("<h1>Lost?</h1>", {}, 404))(request, response);
  };
  const place = await listen(credentials ? https.createServer(credentials, handle) : http.createServer(handle));
  return { ...place, requests, origin: `${credentials ? "https" : "http"}://${place.host}` };
}

/** A proxy that sends every request to `target`, whichever host it names. */
export async function serveProxy(target, refusal = undefined) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request);
    const path = new URL(request.url).pathname;
    http.get({ host: "127.0.0.1", port: target.port, path }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
  });
  server.on("connect", (request, client) => {
    requests.push(request);
    if (refusal) return client.end(`HTTP/1.1 ${refusal} No\r\n\r\n`);
    const upstream = connect(target.port, "127.0.0.1").on("error", () => client.destroy());
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(upstream).pipe(client);
  });
  return { ...(await listen(server)), requests };
}

/** Stands in for DNS: `names` are at 127.0.0.1 and no others exist. The machine's proxy settings are cleared. */
export function localNetwork(...names) {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  const lookup = vi.spyOn(dns, "lookup").mockImplementation(async (name) => {
    if (name === "127.0.0.1" || names.includes(name)) return [{ address: "127.0.0.1", family: 4 }];
    throw Object.assign(new Error(name), { code: "ENOTFOUND" });
  });
  onTestFinished(() => {
    lookup.mockRestore();
    vi.unstubAllEnvs();
  });
}

/** A new self-signed certificate for `names`, such as `DNS:docs.test`. */
export function certificate(names, { trusted = true } = {}) {
  const { cwd, get } = folder();
  const command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test";
  execFileSync("openssl", [...command.split(" "), "-addext", `subjectAltName=${names}`], { cwd, stdio: "pipe" });
  if (trusted) {
    const before = tls.getCACertificates();
    tls.setDefaultCACertificates([get("cert")]);
    onTestFinished(() => tls.setDefaultCACertificates(before));
  }
  return { key: get("key"), cert: get("cert") };
}
