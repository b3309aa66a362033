import { STATUS_CODES } from "node:http";
import { setTimeout } from "node:timers/promises";
import { type Context, clip } from "../../core/api.ts";

type Response = Awaited<ReturnType<Context["fetch"]>>;

/** A page's words may follow a long style sheet. The status matters most, so a slow body is not waited for. */
const BODY = { bytes: 64 << 10, ms: 2_000 };
/** An API explains itself. Most of an error page is the site's frame. */
const QUOTED_CHARACTERS = { text: 1_000, page: 200 };
const MARKUP = /<(script|style|svg|nav)\b.*?(<\/\1>|$)|<!--.*?(-->|$)|<[^>]*(>|$)/gis;

/** The status of an answer that is no success, with what the server says about it. */
export async function describeFailure(response: Response, asked: string): Promise<string> {
  const { url, status, headers } = response;
  const { origin, pathname } = new URL(url);
  const name = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
  const wait = String(headers["retry-after"] ?? "");
  const words = await wordsOf(response);
  return [
    `HTTP ${name}${url === new URL(asked).href ? "" : ` at ${origin}${pathname}`}.`,
    (status === 401 || status === 403) && "read sends no cookies or credentials.",
    wait && `Retry after ${clip(wait, 40)}${/^\d+$/.test(wait) ? " s" : ""}.`,
    !name.toLowerCase().includes(words.toLowerCase()) && `The server says: ${words}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The start of a body that is text, on one line. */
async function wordsOf({ mediaType = "text/plain", body }: Response): Promise<string> {
  if (!/^text\/|json|xml/i.test(mediaType)) return "";
  const chunks: Uint8Array[] = [];
  const collect = async (): Promise<void> => {
    let size = 0;
    for await (const chunk of body) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > BODY.bytes) break;
    }
  };
  await Promise.race([Promise.allSettled([collect()]), setTimeout(BODY.ms, undefined, { ref: false })]);
  const text = Buffer.concat(chunks).toString();
  const isPage = /html/i.test(mediaType);
  const words = (isPage ? text.replace(MARKUP, " ") : text).replace(/[\s\p{Cc}]+/gu, " ").trim();
  return clip(words, QUOTED_CHARACTERS[isPage ? "page" : "text"]);
}
