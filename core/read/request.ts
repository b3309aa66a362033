import { existsSync, statSync } from "node:fs";
import { isSelection, splitSelection } from "../address/selection.ts";
import { isUrl, type ReadRequest } from "../address/selector.ts";
import { nameForHooks, resolvePath, withoutLabel } from "../files/paths.ts";
import { clip, readCall } from "../messages/words.ts";

const MAX_PATH = 8192;
const MAX_SELECTOR = 16_384;
/** Each place where a path might end costs a disk access. */
const MAX_JOINTS = 32;
const ONE_SELECTION = "Send one line selection: offset and limit, or ranges.";
/** Other tools' names for a choice. Ignoring one would show something else than was asked for. */
const MISNAMED = [
  [/^(view_?|line_?)?(start|end|from|to|lines?|range)(_?line)?$/i, 'Send lines as ranges, such as "20-40".'],
  [/^(pages?|cells?|table|member|part|symbol)$/i, 'Send a part in selector, such as "page=3-5".'],
] as const;
const KEYS = ["path", "selector", "ranges", "offset", "limit", "find"];
/** What any other key is likely to have meant. */
const MEANT = [
  [
    /search|grep|query|pattern|regex|match|phrase|keyword|contain|filter|find|^(q|text|term)$/i,
    "To search, send find.",
  ],
  [/tail|last/i, 'For the last lines, send ranges such as "-20".'],
  [/head|max|count|length|num|lim/i, "For a number of lines, send limit."],
  [/line|rang|off|skip/i, 'Send lines as ranges, such as "20-40".'],
  [/sel|sheet|section|entry|function|outline|raw|mode|format/i, "Send a part or a view in selector."],
] as const;
const MAX_PHRASE = 1000;
/** As in GitHub's `L20-L40`. */
const LINE_MARK = /\bL(?=\d)/g;

/** Runs before Pi's hooks, so that they see the path alone. Its result may be fed to it again. */
export function normalizeRequest(raw: unknown, cwd: string, labels: readonly RegExp[] = []): ReadRequest {
  // Other agents' tools have their own names for the path.
  const { file_path, filePath, ...args } = (raw ?? {}) as Record<string, unknown>;
  args.path ||= file_path || filePath;
  if (typeof args.path !== "string" || args.path === "") throw new Error('Send "path": a file, folder or URL.');
  if (args.path.length > MAX_PATH) throw new Error(`The path is over ${MAX_PATH} characters.`);
  for (const [pattern, advice] of MISNAMED) {
    const key = Object.keys(args).find((name) => pattern.test(name) && args[name]);
    if (key) throw new Error(`Unknown key "${key}". ${advice}`);
  }

  const [path, afterPath] = splitAddress(unlabelled(args.path, labels, cwd), cwd);
  const pieces = [afterPath, textOf(args, "selector")].filter((piece) => piece !== undefined);
  const parts = pieces.filter((piece) => !isSelection(piece));
  const ranges = textOf(args, "ranges")?.replace(LINE_MARK, "");
  const selections = [...pieces.filter(isSelection), ranges].filter((piece) => piece !== undefined);
  const [offset, limit] = [countOf(args, "offset"), countOf(args, "limit")];
  if (selections.length + (offset || limit ? 1 : 0) > 1) throw new Error(ONE_SELECTION);
  // A lone number stays apart from `ranges`, as it may mean the place around that line.
  const isPosition = /^\d+$/.test(pieces.join(":"));
  // Unknown keys stay, for `noteOnUnknownKeys`.
  const request = {
    ...args,
    path: isUrl(path) ? path : nameForHooks(path, cwd),
    selector: isPosition ? pieces[0] : parts.join(":") || undefined,
    ranges: isPosition ? undefined : selections[0],
    offset,
    limit,
    find: phraseOf(args),
  };
  return Object.fromEntries(
    Object.entries(request).filter(([, value]) => value !== undefined),
  ) as unknown as ReadRequest;
}

export function noteOnUnknownKeys(request: ReadRequest): string {
  const unknown = Object.entries(request).filter(([key, value]) => !KEYS.includes(key) && (value ?? "") !== "");
  return unknown
    .slice(0, 3)
    .map(([key]) => {
      const advice = MEANT.find(([pattern]) => pattern.test(key))?.[1] ?? `The keys are ${KEYS.join(", ")}.`;
      return `[Ignored the key ${JSON.stringify(clip(key, 40))}. ${advice}]`;
    })
    .join("\n");
}

function phraseOf({ find }: Record<string, unknown>): string | undefined {
  const phrase = typeof find === "number" ? String(find) : (find ?? "");
  if (typeof phrase !== "string") throw new Error("Send find as one phrase, in a string.");
  if (phrase.length > MAX_PHRASE) throw new Error(`find is over ${MAX_PHRASE} characters. Send a part of it.`);
  return phrase || undefined;
}

/** A label may stand before a part, as in `a.ts#LABEL:20-40`. */
function unlabelled(address: string, labels: readonly RegExp[], cwd: string): string {
  const end = address.indexOf(":", address.lastIndexOf("#"));
  const header = end < 0 ? address : address.slice(0, end);
  return isUrl(address) ? address : withoutLabel(header, labels, cwd) + address.slice(header.length);
}

/** The longest prefix that names a file wins, so a file really called `a:20-40` is read whole. */
function splitAddress(address: string, cwd: string): [path: string, rest?: string] {
  if (isUrl(address)) {
    // A lone `:N` may be a port or part of the URL's path, but a range is neither.
    const { part, lines } = splitSelection(address);
    return part && lines && /\D/.test(lines) && !/[?#]/.test(part) ? [part, lines] : [address];
  }
  // A # is a joint only after an extension, so that a folder such as C# is not cut in two.
  const joints = [...address.matchAll(/(?<=.):|(?<=\.\w{1,16})#/g)].map((match) => match.index).slice(0, MAX_JOINTS);
  if (joints.length === 0) return [address];
  // A file URL would resolve with its anchor too.
  const exists = (path: string): boolean => !/^file:.*#/.test(path) && existsSync(resolvePath(path, cwd));
  if (exists(address)) return [address];
  const joint = joints.findLast((index) => exists(address.slice(0, index)));
  if (joint !== undefined) return [address.slice(0, joint), withoutLineMarks(address.slice(joint + 1)) || undefined];
  const { part, lines } = splitSelection(address);
  return part ? [part, lines] : [address];
}

function withoutLineMarks(part: string): string {
  const lines = part.replace(LINE_MARK, "");
  return isSelection(lines) ? lines : part;
}

/** Advice for a missing path that is a glob, or a file and a part as other tools join them: `a.zip/x`, `a.jar!/x`. */
export function adviceOnPart(request: ReadRequest, cwd: string): string {
  const { path, selector, ranges, find } = request;
  if (path.includes("*")) {
    const folder = path.replace(/[^/]*\*.*/s, "") || ".";
    return `. A path takes no glob. For the whole folder, send ${readCall({ path: folder, selector, find })}`;
  }
  const isFile = (prefix: string): boolean => {
    const file = resolvePath(prefix, cwd);
    return existsSync(file) && statSync(file).isFile();
  };
  const joints = [...path.matchAll(/(?<=\.\w{1,16})(?:!\/?|\/)(?=.)/g)].slice(0, MAX_JOINTS);
  const joint = joints.find(({ index }) => isFile(path.slice(0, index)));
  if (!joint) return "";
  const part = [path.slice(joint.index + joint[0].length), selector].filter(Boolean).join(":");
  return `. For a part of a file, send ${readCall({ path: path.slice(0, joint.index), selector: part, ranges })}`;
}

function textOf(args: Record<string, unknown>, key: string): string | undefined {
  const value = args[key] ?? "";
  const items = [value].flat();
  if (!items.every((item) => typeof item === "string" || (typeof item === "number" && items.length === 1))) {
    throw new Error(`Send ${key} as a string, such as "20-40,90-95".`);
  }
  const text = items.join(",");
  if (text.length > MAX_SELECTOR) throw new Error(`${key} is over ${MAX_SELECTOR} characters. Split the read.`);
  return text.trim() === "" ? undefined : text;
}

function countOf(args: Record<string, unknown>, key: string): number | undefined {
  const value = args[key] ?? 0;
  const number = typeof value === "string" || typeof value === "number" ? Number(value) : Number.NaN;
  if (Number.isInteger(number) && number < 0)
    throw new Error(`Send ${key} as a whole number from 1. For the last lines, send ranges such as "-20".`);
  if (!Number.isInteger(number) || number >= 1e14) throw new Error(`Send ${key} as a whole number from 1.`);
  return number || undefined;
}
