// The hooks that projectors offer to editors, on a file that is open as text.
import { basename } from "node:path";
import { selectorOf } from "../address/selector.ts";
import { Clock } from "../async/deadline.ts";
import type { HookContext } from "../contract/compute.ts";
import type { Located, Mend } from "../contract/places.ts";
import type { Context, Projector, ReadBounds } from "../contract/reading.ts";
import type { TextFile } from "../contract/shown.ts";
import { createInput } from "../files/input.ts";
import { Scratch } from "../files/scratch.ts";
import { openSource, type Source } from "../files/source.ts";
import { matchesText } from "./match.ts";
import { assertInputFits, callProjector } from "./readers.ts";
import { type HookCall, runHook } from "./runner.ts";

type CheckInput = Parameters<HookCall<never>["run"]>[1];

/** An editor runs each repair once and tells them apart by identity, so each gets one wrapper a call. */
const wrappers = new WeakMap<Mend, { readonly signal: AbortSignal; readonly mend: Mend }>();

/** A projector with no `locate` of its own is asked as `read` would ask it. */
export function callLocator(
  projector: Projector,
  place: string,
  file: TextFile,
  signal: AbortSignal,
): HookCall<Located | undefined> | undefined {
  const { bounds, parts } = projector;
  const part = projector.locate || place === "end" ? undefined : partFor(place, projector);
  if (!(projector.locate ? applies(projector, file) : part && matchesText(projector.match, file))) return undefined;
  // A projector that only offers parts has no say in an append to a file that is too large for it.
  if (place === "end" && parts?.required && file.size > bounds.inputBytes) return undefined;
  return {
    signal,
    timeoutMs: bounds.timeoutMs,
    async run(context, check) {
      if (!part) await admit(projector, file, context, check);
      const located = part
        ? await projectedLines(projector, part, file, context, check)
        : await projector.locate!(place, file, { ...context, bounds });
      if (located && !isSound(located, file))
        throw new Error("locate must return lines of the file, a piece or nothing.");
      return located ? underRunner(located, projector, signal) : undefined;
    },
  };
}

/** For a hook that tells something about a file. */
export function callAbout<Answer>(
  projector: Projector,
  file: TextFile,
  signal: AbortSignal,
  hook: (context: HookContext<ReadBounds>) => Answer | Promise<Answer>,
): HookCall<Answer> | undefined {
  const { bounds } = projector;
  if (!applies(projector, file) || file.size > bounds.inputBytes) return undefined;
  return {
    signal,
    timeoutMs: bounds.timeoutMs,
    async run(context, check) {
      await admit(projector, file, context, check);
      return hook({ ...context, bounds });
    },
  };
}

function applies({ match, parts, bounds }: Projector, file: TextFile): boolean {
  return matchesText(match, file) || (parts?.fallback !== undefined && file.size <= bounds.inputBytes);
}

/** The place as one of the projector's parts: as it is, or after a `KEY=` that its forms show. */
function partFor(place: string, { parts }: Projector): string | undefined {
  if (!parts?.required) return undefined;
  const keys = ["", ...(parts.forms.match(/\w+=/g) ?? [])];
  return keys.map((key) => key + place).find((part) => part.search(parts.pattern) >= 0);
}

/** Holds the file to the projector's bound and checks, as a read would. */
async function admit(projector: Projector, file: TextFile, { signal }: Context, check: CheckInput): Promise<void> {
  const { bounds, checks } = projector;
  assertInputFits(file.size, bounds);
  if (!checks || file.missing) return;
  await withSource(file, ({ kind, file: _, handle, stats, ...facts }, scratch) =>
    check(createInput({ ...facts, bounds }, handle!.fd, scratch, signal)),
  );
}

function projectedLines(
  projector: Projector,
  part: string,
  file: TextFile,
  context: Context,
  check: CheckInput,
): Promise<Located | undefined> {
  return withSource(file, async (source, scratch) => {
    const budget = { signal: context.signal, scratch, clock: new Clock() };
    const call = callProjector(projector, source, selectorOf({ path: file.path, selector: part }), budget);
    const { projection } = (await call?.run(context, check)) ?? {};
    if (!projection || !("lines" in projection)) return undefined;
    if (projection.lines.length === 1) return { lines: projection.lines[0]! };
    throw new Error("that is not one span of lines. Read it, and send their numbers.");
  });
}

async function withSource<Result>(
  { path, realPath, encoding }: TextFile,
  task: (source: Source, scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const source = await openSource(realPath, { name: basename(path), localPath: realPath }, encoding);
  const scratch = new Scratch(0);
  try {
    return await task(source, scratch);
  } finally {
    await Promise.allSettled([source.handle?.close(), scratch.remove()]);
  }
}

/** The functions in an answer are plugin code too, so each call of one gets its own deadline. */
function underRunner(located: Located, projector: Projector, signal: AbortSignal): Located {
  const call = async <Answer>(run: (context: Context) => Answer | Promise<Answer>): Promise<Answer> =>
    (await runHook(projector, () => ({ signal, timeoutMs: projector.bounds.timeoutMs, run })))!;
  if ("pieces" in located) return { ...located, rebuild: (pieces) => call(() => located.rebuild(pieces)) };
  const { mend } = located;
  if (!mend) return located;
  if (wrappers.get(mend)?.signal !== signal)
    wrappers.set(mend, { signal, mend: (change) => call((context) => mend.call(located, change, context)) });
  return { ...located, mend: wrappers.get(mend)!.mend };
}

function isSound(located: Located, { document }: TextFile): boolean {
  const ascend = (...numbers: number[]): boolean =>
    numbers.every((number, index) => Number.isInteger(number) && number >= (numbers[index - 1] ?? 0));
  if ("span" in located) return ascend(0, ...located.span, document.text.length);
  return "lines" in located
    ? located.lines.length === 2 && ascend(1, ...located.lines, document.lineCount)
    : ascend(located.index, located.pieces?.length);
}
