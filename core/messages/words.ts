/** `1 line`, `2 lines`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** `a, b, c and 4 more`. */
export function listSome(items: readonly string[], most: number, separator = ", "): string {
  return items.slice(0, most).join(separator) + (items.length > most ? ` and ${items.length - most} more` : "");
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return count(bytes, "byte");
  const power = Math.min(4, Math.floor(Math.log2(bytes) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${"KMGT"[power - 1]}iB`;
}

/** Says that a size is over a limit, in exact bytes where both would round to one figure. */
export function overLimit(size: number, limit: number): string {
  const format = formatBytes(size) === formatBytes(limit) ? (bytes: number) => count(bytes, "byte") : formatBytes;
  return `${format(size)} is over the limit of ${format(limit)}`;
}

/** At most `length` characters and an ellipsis, never half a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** One UTF-16 unit as JSON would escape it: `\u00e9`. */
export const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

export function messageOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}

export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? "";
}

/** A `read` call, spelt so that a model can send it as it stands. */
export function readCall(args: {
  path: string;
  selector?: string;
  ranges?: string;
  offset?: number;
  limit?: number;
  find?: string;
}): string {
  return `read ${JSON.stringify(args)}`;
}

/** Shows control characters as pictures, so that no file, path or error can send a terminal a command. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, (character) =>
    character < " " ? String.fromCharCode(0x2400 + character.charCodeAt(0)) : "\uFFFD",
  );
}
