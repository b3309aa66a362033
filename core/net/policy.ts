import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

/** Why a URL may not be fetched, and the entry of `allow` to offer, if there is one. */
export interface Objection {
  readonly reason: string;
  readonly entry?: string;
}

const METADATA = "cloud metadata";
const PUBLIC_PORTS = [80, 443];

// These go before the library's ranges, which call the first of them public.
const RANGES = {
  [METADATA]: ["168.63.129.16/32", "169.254.169.0/24", "169.254.170.0/24", "100.100.100.200/32", "fd00:ec2::/32"],
  documentation: ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20"],
};
const LIBRARY_RANGES: Record<string, string> = {
  loopback: "loopback",
  unspecified: "loopback",
  private: "private",
  uniqueLocal: "private",
  carrierGradeNat: "private",
  linkLocal: "link-local",
  multicast: "multicast",
};

/** What keeps an IP address from being public, such as "loopback". Nothing if it is public. */
export function kindOfAddress(text: string): string | undefined {
  const address = ipaddr.parse(text);
  const within = (range: string): boolean => {
    const [base, bits] = ipaddr.parseCIDR(range);
    return base.kind() === address.kind() && address.match(base, bits);
  };
  // An IPv6-only network reaches every IPv4 host through this prefix.
  if (within("64:ff9b::/96")) return kindOfAddress(address.toByteArray().slice(12).join("."));
  const listed = Object.entries(RANGES).find(([, ranges]) => ranges.some(within));
  if (listed) return listed[0];
  // The library says unicast of all that it does not know, unassigned IPv6 included.
  if (address.range() === "unicast" && (address.kind() === "ipv4" || within("2000::/3"))) return undefined;
  return LIBRARY_RANGES[address.range()] ?? "reserved";
}

/** The same for a host, as far as its spelling tells. */
export function kindOfHost(host: string): string | undefined {
  if (isIP(host)) return kindOfAddress(host);
  if (/(^|\.)localhost$/.test(host)) return "loopback";
  if (/^metadata(\.google\.internal|\.goog)?$/.test(host)) return METADATA;
  return /^[^.]*$|\.(internal|local|home\.arpa)$/.test(host) ? "private" : undefined;
}

/** What can be said against a URL before its host is looked up. `from` is the URL that redirected to it. */
export function objectToUrl(url: URL, allow: readonly string[], from?: URL): Objection | undefined {
  if (url.protocol !== "https:" && url.protocol !== "http:") return { reason: "only http and https are fetched." };
  if (url.username || url.password) return { reason: "a URL with a user name or password is not fetched." };
  if (from?.protocol === "https:" && url.protocol === "http:") return { reason: "https may not drop to http." };
  const kind = kindOfHost(hostOf(url));
  return kind && !isAllowed(url, allow) ? notPublic(url, kind, `${url.hostname} is a ${kind} address.`) : undefined;
}

/** What can be said against connecting to `addresses`, which the URL's host resolved to. One bad one refuses all. */
export function objectToConnection(
  url: URL,
  allow: readonly string[],
  addresses: readonly string[],
): Objection | undefined {
  if (isAllowed(url, allow)) return undefined;
  for (const address of addresses) {
    const kind = kindOfAddress(address);
    if (kind) return notPublic(url, kind, `${url.hostname} resolves to ${address}, a ${kind} address.`);
  }
  if (PUBLIC_PORTS.includes(portOf(url))) return undefined;
  return { reason: `port ${portOf(url)} is not ${PUBLIC_PORTS.join(" or ")}.`, entry: authorityOf(url) };
}

/** The host with no brackets and no final dot. `URL` has already rewritten spellings such as `0x7f.1`. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.+$/g, "");
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

export function authorityOf(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

function notPublic(url: URL, kind: string, reason: string): Objection {
  // A machine's credentials lie at these, so a refusal does not invite anyone to open them.
  return kind === METADATA || kind === "link-local" ? { reason } : { reason, entry: authorityOf(url) };
}

/** An entry with no port allows every port of its host. */
function isAllowed(url: URL, allow: readonly string[]): boolean {
  return allow.some((entry) => {
    const allowed = URL.parse(`http://${entry}`);
    return allowed && hostOf(allowed) === hostOf(url) && (!/:\d+$/.test(entry) || portOf(allowed) === portOf(url));
  });
}
