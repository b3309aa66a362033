import { isRefusal, Refusal } from "../contract/refusal.ts";
import type { TextFile } from "../contract/sight.ts";
import { causeOf, errorCode } from "../files/paths.ts";
import { clip, messageOf } from "../messages/words.ts";
import type { Registry } from "../plugins/registry.ts";

const MAX_CHARACTERS = 64_000;

/** Why the model may not read a file, or undefined if it may. */
export type AskToRead = (path: string) => Promise<string | undefined>;

/**
 * Any error as a refusal, which may quote these files. A plain `Error` is advice for the model. Any other is a fault
 * in the editor, and carries its name.
 */
export function asRefusal(error: unknown, editor: string, quotes: readonly TextFile[] = []): Refusal {
  if (isRefusal(error)) return error;
  const fault = (error as Error | undefined)?.name === "Error" ? "" : `${editor} failed: `;
  return new Refusal("error", fault + messageOf(error), { quotes, cause: error });
}

/** A call's error as the model gets it. */
export function nothingWritten(error: unknown, editor: string): Refusal {
  const { code, message, facts } = asRefusal(error, editor);
  return new Refusal(code, `Nothing written. ${clip(message, MAX_CHARACTERS)}`, facts);
}

/** Names the file in whatever `task` throws. `ifMissing` is advice for a file that is not there. */
export async function about<Result>(
  path: string,
  task: () => Promise<Result>,
  { ifMissing = "", quotes }: { ifMissing?: string; quotes?: readonly TextFile[] } = {},
): Promise<Result> {
  try {
    return await task();
  } catch (cause) {
    const advice = errorCode(cause) === "ENOENT" ? `. Check the path${ifMissing}.` : "";
    const code = isRefusal(cause) ? cause.code : "file";
    throw new Refusal(code, `${clip(path, 300)}: ${causeOf(cause)}${advice}`, { quotes, cause });
  }
}

/**
 * The last step before the model gets an error. One that quotes a file which the model may not read is replaced.
 * Otherwise the lines that it shows count as seen from now on.
 */
export async function deliver(error: unknown, editor: string, registry: Registry, ask?: AskToRead): Promise<unknown> {
  if (!isRefusal(error)) return error;
  const { quotes = [], shown = [] } = error.facts;
  for (const { path } of quotes) {
    const reason = await ask?.(path);
    if (reason === undefined) continue;
    const message = `${path}: this call does not fit the file, and Pi's guards keep its text from you: ${reason}`;
    return nothingWritten(new Refusal("blocked", message), editor);
  }
  for (const lines of shown) await registry.label(lines, editor);
  return error;
}
