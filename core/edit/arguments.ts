import type { Conform, Editor } from "../contract/writing.ts";
import { clip, formatBytes } from "../messages/words.ts";
import { assertWithin } from "./bounds.ts";

/** Keys that only explain an edit. Any other unknown key could hold content or a position. */
const REMARK =
  /^(desc(ription)?|comments?|reason(ing)?|explanation|notes?|intent|why|summary|title|label|thoughts?|thinking|rationale|purpose|instructions?|id)$/;

const MAX_UNKNOWN_KEYS = 12;

const fold = (key: string): string => key.toLowerCase().replace(/[^a-z]/g, "");

/** The part of JSON Schema that tool parameters use. A value of any other kind is left for Pi to validate. */
interface Schema {
  readonly type?: string;
  readonly properties?: Record<string, Schema>;
  readonly required?: readonly string[];
  readonly items?: Schema;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
}

interface Rules {
  readonly editor: Editor;
  readonly unused: (object: Record<string, unknown>) => string[];
}

/**
 * An editor's arguments, read from what the model sent. This runs before Pi's own coercion, which would turn `null`
 * into "null" and 4.5 into 4, and so into wrong bytes.
 */
export function normalizeArguments(editor: Editor, raw: unknown): unknown {
  const { bounds } = editor;
  if (Buffer.byteLength(JSON.stringify(raw) ?? "") > bounds.argumentBytes) {
    throw new Error(`The arguments are over ${formatBytes(bounds.argumentBytes)}. Split the call.`);
  }
  const normalize: Conform = (schema, value, unused = () => []) => {
    const rules = { editor, unused };
    const faults = unknownKeys(schema, value, "", rules);
    if (faults.length > 0) throw new Error([...new Set(faults)].slice(0, MAX_UNKNOWN_KEYS).join(" "));
    return read(schema, value, "", rules) as never;
  };
  return editor.prepare ? editor.prepare(raw, normalize) : normalize(editor.tool.parameters, raw);
}

/** The paths in arguments that may be half streamed, or wrong. */
export function draftPaths(editor: Editor, raw: unknown): string[] {
  try {
    const args = Object(raw);
    const named = (editor.draftPaths?.(args) ?? [args.path]).filter((path) => path && typeof path === "string");
    return [...new Set(named.length > 0 ? (named as string[]) : editor.paths(normalizeArguments(editor, raw)))];
  } catch {
    return [];
  }
}

function read(schema: Schema, value: unknown, at: string, rules: Rules): unknown {
  if (schema.anyOf?.some((option) => option.enum?.includes(value))) return value;
  if (
    schema.anyOf?.some((option) => option.type === "integer") &&
    schema.anyOf.every((option) => option.type === "integer" || option.enum)
  ) {
    const words = schema.anyOf.flatMap((option) => option.enum ?? []);
    return readInteger(value, at, words.map((word) => ` or ${JSON.stringify(word)}`).join(""));
  }
  if (schema.enum) {
    if (schema.enum.includes(value)) return value;
    throw wrong(at, value, `one of ${schema.enum.join(", ")}`);
  }
  switch (schema.type) {
    case "object":
      return schema.properties ? readObject(schema, value, at, rules) : value;
    case "array":
      return readList(schema.items ?? {}, value, at, rules);
    case "integer":
      return readInteger(value, at);
    case "boolean":
      if (/^(true|false)$/i.test(typeof value === "object" ? "" : String(value)))
        return String(value).toLowerCase() === "true";
      throw wrong(at, value, "true or false");
    case "string":
      if (typeof value !== "string") throw wrong(at, value, "a string");
      if (!value.isWellFormed()) throw new Error(`${at} holds a lone surrogate. Send whole characters.`);
      return value;
    default:
      return value;
  }
}

function readInteger(value: unknown, at: string, orElse = ""): number {
  const number = typeof value === "string" && /^\s*-?\d+(\.0+)?\s*$/.test(value) ? Number(value) : value;
  if (Number.isSafeInteger(number)) return number as number;
  throw wrong(at, value, `a whole number${orElse}`);
}

/** All at once, since each refusal costs a turn. Of a list's items, only the first to have a key is named. */
function unknownKeys({ properties, items }: Schema, given: unknown, at: string, rules: Rules): string[] {
  const value = typeof given === "string" && (properties || items?.properties) ? parseJson(given) : given;
  if (items?.properties) {
    const faults = [value].flat().map(
      (item, index) =>
        (where = `${at}[${index}]`) =>
          unknownKeys(items, item, where, rules),
    );
    const kinds = new Map(faults.toReversed().map((faultsAt) => [String(faultsAt(at)), faultsAt]));
    return [...kinds.values()].reverse().flatMap((faultsAt) => faultsAt());
  }
  if (!properties || !isObject(value)) return [];
  const keys = Object.keys(properties);
  const where = at && `${at}.`;
  return Object.entries(value).flatMap(([key, held]) => {
    if (keys.includes(key)) return unknownKeys(properties[key]!, held, where + key, rules);
    if (REMARK.test(fold(key)) || held === null || held === undefined) return [];
    const meant = keysMeant(key, keys, rules.editor);
    // An empty value is filler, unless it stands in for a key that is missing.
    if (held === "" && (meant.length === 0 || meant.some((name) => !isBlank(value[name])))) return [];
    const list = keys.find((name) => Object.hasOwn(properties[name]!.items?.properties ?? {}, key));
    const otherwise = list ? `It goes in ${list}: [{ ${key}, … }]` : `The keys are ${keys.join(", ")}`;
    const advice = meant.length && !list ? `Send ${meant.join(" or ")} instead` : otherwise;
    return `Unknown key ${where}${clip(key, 60)}. ${advice}.`;
  });
}

function readObject({ properties = {}, required = [] }: Schema, given: unknown, at: string, rules: Rules): object {
  const value = typeof given === "string" ? parseJson(given) : given;
  if (!isObject(value)) throw wrong(at, given, `an object with ${Object.keys(properties).join(", ")}`);
  const where = at && `${at}.`;
  const unused = rules.unused(value);
  const result: Record<string, unknown> = {};
  for (const [key, schema] of Object.entries(properties)) {
    const held = value[key];
    const absent =
      held === null || held === undefined || (isBlank(held) && (unused.includes(key) || !holdsText(schema)));
    if (!absent) result[key] = read(schema, held, where + key, rules);
    else if (required.includes(key))
      throw new Error(`${where}${key} is missing. Send ${schema.enum ? `one of ${schema.enum.join(", ")}` : "it"}.`);
  }
  return result;
}

/** The valid keys that a model may have meant by `key`. */
function keysMeant(key: string, valid: readonly string[], { synonyms = {} }: Editor): string[] {
  const same = valid.filter((name) => fold(name) === fold(key));
  return same.length ? same : valid.filter((name) => synonyms[name]?.test(fold(key)));
}

function readList(items: Schema, given: unknown, at: string, rules: Rules): unknown[] {
  if (items.type === "string" && typeof given === "string") return readList(items, readLineList(given, at), at, rules);
  const value = typeof given === "string" ? parseJson(given) : given;
  const list = isObject(value) && items.type === "object" ? [value] : value;
  if (!Array.isArray(list)) throw wrong(at, given, "a list");
  if (items.type === "object") assertWithin(rules.editor.bounds, "changes", list.length);
  return list.map((item, index) => read(items, item, `${at}[${index}]`, rules));
}

/** A string in place of a list of lines is that list as JSON, or else one line. */
function readLineList(text: string, at: string): unknown[] {
  if (text === "" || text === "null")
    throw new Error(`${at} is "${text}", which is ambiguous. Send [] for no lines, or [""] for one blank line.`);
  if (!text.trimStart().startsWith("[")) return [text];
  const list = parseJson(text);
  if (Array.isArray(list) && list.every((item) => typeof item === "string")) return list;
  throw wrong(at, text, "a list of strings, one a line");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isBlank(value: unknown): boolean {
  const isFiller = (item: unknown): boolean => item === undefined || item === null || item === "";
  return isFiller(value) || (isObject(value) && Object.values(value).every(isFiller));
}

/** Whether `""` could be meant. */
function holdsText(schema: Schema): boolean {
  return (schema.items ?? schema).type === "string" && !schema.enum;
}

function wrong(at: string, value: unknown, expected: string): Error {
  return new Error(`${at || "The argument"} is ${clip(JSON.stringify(value) ?? "missing", 60)}. Send ${expected}.`);
}
