import { lazy, type Opener } from "../../core/api.ts";
import type { UrlBounds, UrlOptions } from "./download.ts";

const load = lazy(() => import("./download.ts"));

/** Downloads a URL, for the projectors to read by its type. */
export function url(options: UrlOptions = {}): Opener<UrlBounds> {
  return {
    name: "url",
    api: 1,
    summary: "URLs",
    match: { url: /^https?:\/\//i },
    // Any part may mean something to the body's projector.
    parts: { pattern: /^/, forms: "a part of the body" },
    bounds: { inputBytes: 32 << 20, outputBytes: 2 << 20, timeoutMs: 30_000, redirects: 5 },
    checks: { validUrl: (address) => (URL.canParse(address.url) ? undefined : "not a valid URL.") },
    needs: { network: { allow: options.allow, proxy: options.proxy } },
    options,
    optionSchemas: {
      allow: {
        type: "array",
        items: {
          type: "string",
          description: "host or host:port",
          pattern: "^([^\\s/:@*?#\\[\\]]+|\\[[0-9a-fA-F:.]+\\])(:\\d{1,5})?$",
        },
      },
      proxy: { const: "env" },
    },
    open: async (address, context) => (await load()).download(address, context, options),
  };
}
