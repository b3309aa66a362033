import type { LookupAddress } from "node:dns";
import dns from "node:dns/promises";
import type { IncomingMessage } from "node:http";
import type { Needs } from "../contract/declaration.ts";
import type { ReadBounds, Response } from "../contract/reading.ts";
import { clip, count, errorCode, formatBytes, messageOf } from "../messages/words.ts";
import { bodyOf } from "./body.ts";
import { authorityOf, hostOf, type Objection, objectToConnection, objectToUrl } from "./policy.ts";
import { parseProxy, proxySetting } from "./proxy.ts";
import { getByProxy, getDirectly, HEADER_BYTES } from "./request.ts";

type Network = NonNullable<Needs["network"]>;

export interface FetchRules extends Network {
  readonly bounds: ReadBounds;
  /** Closes the connection, so it must fire even if the body is never read. */
  readonly signal: AbortSignal;
}

const REDIRECTS = [301, 302, 303, 307, 308];

const CAUSES: Record<string, string> = {
  ENOTFOUND: "no such host",
  EAI_AGAIN: "DNS did not answer",
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the server closed the connection",
  ETIMEDOUT: "the connection timed out",
  ENETUNREACH: "there is no route to it",
  EHOSTUNREACH: "there is no route to it",
  EPROTO: "the TLS handshake failed",
  HPE_HEADER_OVERFLOW: `its headers are over ${formatBytes(HEADER_BYTES)}`,
};

/** GETs a URL, holding it and each redirect to the policy. An error that an opt-in could mend has it as `optIn`. */
export async function fetchUrl(address: string, rules: FetchRules): Promise<Response> {
  const { inputBytes, redirects = 5 } = rules.bounds;
  let url = URL.parse(address);
  let from: URL | undefined;
  for (let followed = 0; followed <= redirects; followed++) {
    if (!url) throw new Error(from ? "it redirects to an invalid URL." : "not a valid URL.");
    const response = await get(url, from, rules);
    const { statusCode: status = 0, headers } = response;
    if (!REDIRECTS.includes(status) || !headers.location) {
      const body = bodyOf(response, inputBytes, rules.signal);
      return { url: url.href, status, mediaType: headers["content-type"], headers, body };
    }
    response.destroy();
    from = url;
    // Node reads headers as Latin-1, but servers write this one in UTF-8.
    url = URL.parse(Buffer.from(headers.location, "latin1").toString(), from.href);
  }
  throw new Error(`over ${count(redirects, "redirect")} (redirects).`);
}

async function get(url: URL, from: URL | undefined, rules: FetchRules): Promise<IncomingMessage> {
  const { allow = [], signal } = rules;
  const fail = (reason: string, optIn?: Network): never => {
    const place = from ? `it redirects to ${clip(`${url.protocol}//${url.host}${url.pathname}`, 200)}: ` : "";
    throw Object.assign(new Error(place + reason), { optIn });
  };
  const heed = (objection: Objection | undefined): void => {
    if (objection) fail(objection.reason, objection.entry ? { allow: [...allow, objection.entry] } : undefined);
  };

  heed(objectToUrl(url, allow, from));
  const setting = proxySetting(url, process.env);
  const proxy = setting && rules.proxy ? parseProxy(setting) : undefined;
  const unreachable = (error: unknown): never => {
    const reason = `cannot reach ${authorityOf(url)}${proxy ? ` by the proxy ${proxy.host}` : ""}: ${causeOf(error)}.`;
    return setting && !proxy ? fail(`${reason} The environment's proxy is not used.`, { proxy: "env" }) : fail(reason);
  };

  // Behind a proxy, outside names often resolve only there.
  const addresses: LookupAddress[] = await dns.lookup(hostOf(url), { all: true }).catch(proxy ? () => [] : unreachable);
  const found = addresses.map(({ address }) => address);
  heed(objectToConnection(url, allow, found));
  signal.throwIfAborted();
  return (proxy ? getByProxy(url, proxy, signal) : getDirectly(url, addresses, signal)).catch(unreachable);
}

function causeOf(error: unknown): string {
  const code = errorCode(error);
  if (CAUSES[code]) return CAUSES[code];
  if (code.startsWith("HPE_")) return "its answer is not valid HTTP";
  // Node follows a certificate's fault with advice on its own flags, or with every name in the certificate.
  return clip(messageOf(error).split(/[;:] /)[0]!, 200);
}
