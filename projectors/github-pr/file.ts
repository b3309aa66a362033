import { type Address, isRefusal, type Projection } from "../../core/api.ts";
import type { Gh } from "./gh.ts";
import { linkOf } from "./link.ts";

/** A branch's name may hold slashes, and a link does not say where it ends. Each guess costs a request. */
const MAX_REF_SEGMENTS = 5;

/** The file of a blob link, for the projectors to read by its name. */
export async function file(gh: Gh, { url, part }: Address): Promise<Extract<Projection, { inner: unknown }>> {
  const { rest } = linkOf(url);
  const name = rest.at(-1)!;
  // GitHub shows the source of these, and its line anchors count in that.
  const isSource = /\.x?html?$/i.test(name) || /[?&]plain=1/.test(url);
  const namesPart = part && !/^L\d[\dLC-]*$/.test(part);
  return { inner: { name, bytes: await contentOf(gh, rest), part: isSource && !namesPart ? "source" : part } };
}

async function contentOf(gh: Gh, segments: readonly string[], refLength = 1): Promise<Uint8Array> {
  const ref = encodeURIComponent(segments.slice(0, refLength).join("/"));
  const path = segments.slice(refLength).map(encodeURIComponent).join("/");
  // With "+json" in the type, gh would rewrite the file's control characters.
  return gh.get(`contents/${path}?ref=${ref}`, "application/vnd.github.raw").catch((error) => {
    if (!isRefusal(error, "not-found") || refLength >= Math.min(MAX_REF_SEGMENTS, segments.length - 1)) throw error;
    return contentOf(gh, segments, refLength + 1);
  });
}
