// How a place is spelt.
import type { Range } from "../../../core/api.ts";

const LINES = /^(?:lines? ?)?L?(\d{1,15})(?: ?(-|–|\.\.) ?L?(\d{1,15})?|\+(\d{1,15}))?$/;

const DATA_FILE = /\.(json\w?|ya?ml|toml)(#\w+)?$/i;

const STYLESHEET = /\.css(#\w+)?$/i;

const MARKS_OF_CODE = /["`=;{]| \.\.\. |\/\/|^[#*]/;

export const TAG_SUFFIX = /#[\dA-F]{4,16}/i;

/** The lines of `12`, `12-20`, `12-` or `12+5`. Undefined for a name. */
export function linesOf(place: string): Range | undefined {
  const [, start, dash, end = Infinity, length = 1] = LINES.exec(place) ?? [];
  return start === undefined ? undefined : [Number(start), dash ? Number(end) : Number(start) + Number(length) - 1];
}

/** Splits `path:place`. Names hold colons too, as in `Shape::area` and `a:hover`, so the path must look like one. */
export function splitPath(text: string, within: string): { path?: string; place: string } {
  const [, path, place] = /^(?!symbol=)((?:[a-z]:[\\/])?[^:]+):(?!:)(.+)$/is.exec(text) ?? [];
  // In a data file `scripts.test:unit` is a key, and in a stylesheet `a.wide:hover` is a rule.
  const ending = [DATA_FILE, STYLESHEET].find((kind) => kind.test(within)) ?? /\w\.\w+(#\w+)?$/;
  if (path === undefined) return { place: text };
  const hasEnding = ending.test(path);
  // The text of a line can hold a colon too, and mostly has a space before it or right after it.
  const isPath = /\s/.test(path + place![0])
    ? hasEnding && !MARKS_OF_CODE.test(path) && !(/\s/.test(path) && place![0] === " ")
    : hasEnding || /[\\/]/.test(path) || linesOf(place!);
  return isPath ? { path, place: place!.trim() } : { place: text };
}
