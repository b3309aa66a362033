import { causeOf, errorCode } from "../files/paths.ts";
import { clip, messageOf } from "../messages/words.ts";

const MAX_CHARACTERS = 64_000;

/** A plain `Error` is advice for the model. Any other is a fault in the editor, and carries its name. */
export function refusal(error: unknown, editor: string): Error {
  const fault = (error as Error | undefined)?.name !== "Error";
  return new Error(`Nothing written. ${fault ? `${editor} failed: ` : ""}${clip(messageOf(error), MAX_CHARACTERS)}`, {
    cause: error,
  });
}

/** Names the file in whatever `task` throws. `ifMissing` is advice for a file that is not there. */
export async function about<Result>(path: string, task: () => Promise<Result>, ifMissing = ""): Promise<Result> {
  try {
    return await task();
  } catch (cause) {
    const advice = errorCode(cause) === "ENOENT" ? `. Check the path${ifMissing}.` : "";
    throw new Error(`${clip(path, 300)}: ${causeOf(cause)}${advice}`, { cause });
  }
}
