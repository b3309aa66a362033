import { basename } from "node:path";
import { selectorOf } from "../address/selector.ts";
import { Clock } from "../async/deadline.ts";
import type { Located } from "../contract/places.ts";
import type { Context, Projector } from "../contract/reading.ts";
import type { TextFile } from "../contract/sight.ts";
import { Scratch } from "../files/scratch.ts";
import { openSource } from "../files/source.ts";
import { matchesText } from "./match.ts";
import { callProjector } from "./readers.ts";
import type { HookCall } from "./runner.ts";

/** A projector with no `locate` of its own is asked as `read` would ask it. */
export function callLocator(
  projector: Projector,
  place: string,
  file: TextFile,
  signal: AbortSignal,
): HookCall<Located | undefined> | undefined {
  const { match, bounds, parts } = projector;
  const part = [place, `symbol=${place}`].find(
    (part) => parts?.required && place !== "end" && part.search(parts.pattern) >= 0,
  );
  if (!projector.locate && !part) return undefined;
  if (!matchesText(match, file) && !(projector.locate && parts?.fallback)) return undefined;
  return {
    signal,
    timeoutMs: bounds.timeoutMs,
    async run(context, check) {
      const located = projector.locate
        ? await projector.locate(place, file, { ...context, bounds })
        : await projectedLines(projector, part!, file, context, check);
      if (located && !isSound(located, file))
        throw new Error("locate must return lines of the file, a piece or nothing.");
      return located || undefined;
    },
  };
}

async function projectedLines(
  projector: Projector,
  part: string,
  { path, realPath }: TextFile,
  context: Context,
  check: (subject: unknown) => Promise<void>,
): Promise<Located | undefined> {
  const source = await openSource(realPath, { name: basename(path), localPath: realPath }, undefined);
  const budget = { signal: context.signal, scratch: new Scratch(0), clock: new Clock() };
  try {
    const call = callProjector(projector, source, selectorOf({ path, selector: part }), budget);
    const { projection } = (await call?.run(context, check)) ?? {};
    if (!projection || !("lines" in projection)) return undefined;
    if (projection.lines.length === 1) return { lines: projection.lines[0]! };
    throw new Error("that is not one span of lines. Read it, and send their numbers.");
  } finally {
    await Promise.allSettled([source.handle?.close(), budget.scratch.remove()]);
  }
}

function isSound(located: Located, { document }: TextFile): boolean {
  const ascend = (...numbers: number[]): boolean =>
    numbers.every((number, index) => Number.isInteger(number) && number >= (numbers[index - 1] ?? 0));
  return "lines" in located
    ? located.lines.length === 2 && ascend(1, ...located.lines, document.lineCount)
    : ascend(located.index, located.pieces?.length);
}
