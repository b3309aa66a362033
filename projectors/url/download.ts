import { STATUS_CODES } from "node:http";
import { unescape as decodeEscapes } from "node:querystring";
import type { Address, Context, Opener, Options, ReadBounds } from "../../core/api.ts";

export interface UrlBounds extends ReadBounds {
  readonly redirects: number;
}

export interface UrlOptions extends Options<UrlBounds> {
  /** Hosts to reach although they are not public: `host:port`, or `host` for all of its ports. */
  readonly allow?: readonly string[];
  /** Follow `https_proxy`, `http_proxy` and `no_proxy`. */
  readonly proxy?: "env";
}

export async function download(address: Address, context: Context, options: UrlOptions): ReturnType<Opener["open"]> {
  const { url, status, mediaType, body } = await context.fetch(address.url).catch((error) => {
    if (!error.optIn) throw error;
    // The line replaces the user's present one, so it repeats the options that they have.
    const line = `url(${asSource({ ...options, ...error.optIn })})`;
    throw new Error(`${error.message} The user can opt in with plugins: [${line}] in .pi/plugins.config.ts.`);
  });
  if (status < 200 || status > 299) throw new Error(describeStatus(status, address.url, url));
  // A download often ends at a storage URL whose name is only an id.
  const names = [url, address.url].map(lastSegment);
  const name = names.find((segment) => segment.includes(".")) ?? names[0]!;
  return { inner: { name, bytes: body, part: address.part, mediaType, url } };
}

function describeStatus(status: number, asked: string, reached: string): string {
  const { origin, pathname } = new URL(reached);
  const place = reached === new URL(asked).href ? "" : ` at ${origin}${pathname}`;
  const hint = status === 401 || status === 403 ? " read sends no cookies or credentials." : "";
  return `${`HTTP ${status} ${STATUS_CODES[status] ?? ""}`.trim()}${place}.${hint}`;
}

function lastSegment(url: string): string {
  return decodeEscapes(new URL(url).pathname).split("/").at(-1)!;
}

function asSource(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(asSource).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${asSource(field)}`);
  return `{ ${fields.join(", ")} }`;
}
