import { basename } from "node:path";
import type { Located } from "../contract/places.ts";
import type { Projector } from "../contract/reading.ts";
import type { TextFile } from "../contract/sight.ts";
import { HEAD_BYTES } from "../files/encoding.ts";
import { hasMagic } from "./match.ts";
import type { HookCall } from "./runner.ts";

export function callLocator(
  projector: Projector,
  place: string,
  file: TextFile,
  signal: AbortSignal,
): HookCall<Located | undefined> | undefined {
  const { match, bounds } = projector;
  const name = basename(file.path).toLowerCase();
  const start = file.document.text.slice(0, HEAD_BYTES);
  if (!match.extensions?.some((extension) => name.endsWith(extension)) && !hasMagic(match, Buffer.from(start)))
    return undefined;
  return {
    signal,
    timeoutMs: bounds.timeoutMs,
    async run(context) {
      const located = (await projector.locate!(place, file, { ...context, bounds })) || undefined;
      if (located && !isSound(located, file))
        throw new Error("locate must return lines of the file, a piece or nothing.");
      return located;
    },
  };
}

function isSound(located: Located, { document }: TextFile): boolean {
  const ascend = (...numbers: number[]): boolean =>
    numbers.every((number, index) => Number.isInteger(number) && number >= (numbers[index - 1] ?? 0));
  return "lines" in located
    ? located.lines.length === 2 && ascend(1, ...located.lines, document.lineCount)
    : ascend(located.index, located.pieces?.length);
}
