import { unescape as decodeEscapes } from "node:querystring";
import { parse as parseDisposition } from "content-disposition";
import type { Address, Context, Opener, Options, ReadBounds } from "../../core/api.ts";
import { describeFailure } from "./failure.ts";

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
  const response = await context.fetch(address.url).catch((error) => {
    if (!error.optIn) throw error;
    // The line replaces the user's present one, so it repeats the options that they have.
    const config = `import { url } from "pi-splice"; export default { plugins: [url(${asSource({ ...options, ...error.optIn })})] };`;
    throw new Error(`${error.message} The user can opt in with this in .pi/plugins.config.ts: \`${config}\``);
  });
  const { url, status, mediaType, headers, body } = response;
  if (status < 200 || status > 299) throw new Error(await describeFailure(response, address.url));
  const { filename = "" } = parseDisposition(String(headers["content-disposition"] ?? "")).parameters;
  // A download often ends at a storage URL whose name is only an id.
  const names = [filename.split(/[/\\]/).at(-1)!, lastSegment(url), lastSegment(address.url)];
  const name = names.find((segment) => segment.includes(".")) ?? names[1]!;
  return { inner: { name, bytes: body, part: address.part, mediaType, url } };
}

function lastSegment(url: string): string {
  return decodeEscapes(new URL(url).pathname).split("/").at(-1)!;
}

function asSource(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(asSource).join(", ")}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${asSource(field)}`);
  return `{ ${fields.join(", ")} }`;
}
