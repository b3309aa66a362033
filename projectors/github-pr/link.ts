import { unescape as decodeEscapes } from "node:querystring";

export interface Link {
  readonly host: string;
  readonly owner: string;
  readonly repo: string;
  /** `pull`, `issues` or `blob`. */
  readonly section: string;
  /** The segments after the section, decoded. */
  readonly rest: readonly string[];
}

/** Splits the text as it was matched. `URL` would first resolve dots and backslashes, and so could give other parts. */
export function linkOf(url: string): Link {
  const [, , host = "", owner = "", repo = "", section = "", ...rest] = url.replace(/\/?(\?.*)?$/, "").split("/");
  return {
    host: host.toLowerCase().replace(/^www\.(?=github\.com$)/, ""),
    owner,
    repo,
    section: section.toLowerCase(),
    rest: rest.map((segment) => decodeEscapes(segment)),
  };
}
