import { visit } from "jsonc-parser";
import type { Shape } from "./shape.ts";

/** Python writes these as numbers. */
const NOT_FINITE = /([:,[]\s*-?)(?:NaN|Infinity)\b/g;

/** Merges a value into a shape without building the value. Returns whether the text is valid. */
export function addJson(root: Shape, json: string): boolean {
  const text = json.replace(NOT_FINITE, (_, before) => `${before}0`);
  const open: { shape: Shape; length: number }[] = [];
  let key: string | undefined;
  let isValid = true;
  const add = (type: string): Shape => {
    const holder = open.at(-1);
    const shape = !holder ? root : key === undefined ? holder.shape.element() : holder.shape.member(key);
    key = undefined;
    if (holder) holder.shape.noteLength(++holder.length);
    return shape.noteType(type);
  };
  const close = (offset: number): void => {
    key = undefined;
    // The parser closes whatever is open when the text ends.
    open.pop()!.shape.isCut ||= offset >= text.length;
  };
  visit(
    text,
    {
      onObjectBegin: () => void open.push({ shape: add("object"), length: 0 }),
      onArrayBegin: () => void open.push({ shape: add("array"), length: 0 }),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name) {
        key = name;
      },
      onLiteralValue: (value) => void add(value === null ? "null" : typeof value),
      onError() {
        isValid = false;
      },
    },
    { allowTrailingComma: true },
  );
  return isValid;
}
