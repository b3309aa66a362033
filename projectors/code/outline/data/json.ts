import { visit } from "jsonc-parser";
import type { Lines } from "../../parse/lines.ts";
import { ALL, describeList, type Member, type Scan, TITLE_KEYS } from "./keys.ts";

type Draft = { -readonly [Key in keyof Member]: Member[Key] };

/** An object or array that is still open. */
interface Holder {
  /** Absent for the root. */
  readonly member?: Draft;
  /** How many members had been listed before it. */
  readonly mark: number;
  readonly isArray: boolean;
  length: number;
  /** The keys of an array's elements. */
  readonly keys: Set<string>;
}

/**
 * A position is a poor name, and an array on one line may have a million. So an element within a line is listed only
 * where `toward`, a name that is being looked for, has its index, or is `ALL`.
 */
export function scanJson(lines: Lines, depth: number, toward = ""): Scan {
  const indexes = new Set(toward.match(/\d+/g));
  const members: Draft[] = [];
  const comments: [number, number][] = [];
  const open: Holder[] = [];
  let key: { name: string; start: number } | undefined;
  let errorLine: number | undefined;
  let summary: string | undefined;

  const begin = (offset: number, isArray: boolean): Holder => {
    const [parent, mark] = [open.at(-1), members.length];
    const member = parent && {
      path: [...(parent.member?.path ?? []), key?.name ?? String(parent.length)],
      start: key?.start ?? offset,
      end: offset,
      element: parent.isArray || undefined,
      commas: "mended" as const,
    };
    if (parent) parent.length++;
    if (member && open.length <= depth) members.push(member);
    key = undefined;
    return { member, mark, isArray, length: 0, keys: new Set() };
  };
  const finish = ({ member, mark, isArray, length, keys }: Holder, end: number): void => {
    const title = isArray ? describeList(length, keys) : undefined;
    if (!member) summary ??= title;
    if (!member) return;
    member.end = end;
    member.title ??= title;
    const isWanted =
      !member.element || toward === ALL || indexes.has(member.path.at(-1)!) || lines.at(member.start) < lines.at(end);
    if (!isWanted) members.length = mark;
  };
  const close = (offset: number): void => finish(open.pop()!, offset + 1);

  visit(
    lines.text,
    {
      onObjectBegin: (offset) => void open.push(begin(offset, false)),
      onArrayBegin: (offset) => void open.push(begin(offset, true)),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name, start) {
        key = { name, start };
        if (open.at(-2)?.isArray) open.at(-2)!.keys.add(name);
      },
      onLiteralValue(value, offset, length) {
        const holder = open.at(-1)?.member;
        if (holder?.element && TITLE_KEYS.includes(key?.name ?? "")) holder.title ??= value?.toString();
        finish(begin(offset, false), offset + length);
      },
      onComment: (offset, length) => void comments.push([offset, offset + length]),
      onError(_, offset) {
        errorLine ??= lines.at(offset);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return { members, comments, errorLine, summary };
}
