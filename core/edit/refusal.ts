import { isRefusal, nothingWritten, Refusal } from "../contract/refusal.ts";
import type { TextFile } from "../contract/shown.ts";
import { causeOf } from "../files/paths.ts";
import { clip, errorCode } from "../messages/words.ts";
import type { Registry } from "../plugins/registry.ts";

/** Why the model may not read a file, or undefined if it may. */
export type AskToRead = (path: string) => Promise<string | undefined>;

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
