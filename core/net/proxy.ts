import { unescape as decodeEscapes } from "node:querystring";
import { hostOf, kindOfHost, portOf } from "./policy.ts";

type Environment = Readonly<Record<string, string | undefined>>;

/** The setting that names a proxy for this URL, unless `no_proxy` exempts it. A proxy's loopback is not ours. */
export function proxySetting(url: URL, env: Environment): string | undefined {
  const setting = (name: string): string | undefined => env[name] || env[name.toUpperCase()] || undefined;
  const host = hostOf(url);
  const exempts = (entry: string): boolean => {
    const suffix = entry.replace(/^\*?\.|[[\]]/g, "");
    return entry === "*" || [host, `${host}:${portOf(url)}`].some((name) => `.${name}`.endsWith(`.${suffix}`));
  };
  const exemptions =
    setting("no_proxy")
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (kindOfHost(host) === "loopback" || exemptions.some(exempts)) return undefined;
  return setting(url.protocol === "https:" ? "https_proxy" : "http_proxy");
}

export function parseProxy(setting: string): URL {
  const proxy = URL.parse(setting.includes("://") ? setting : `http://${setting}`);
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
  // The setting is not quoted, since it may hold a password.
  throw new Error("the proxy in the environment is not an http or https URL.");
}

export function proxyHeaders({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const credentials = Buffer.from(decodeEscapes(`${username}:${password}`));
  return { "proxy-authorization": `Basic ${credentials.toString("base64")}` };
}
