// A capable model knows what a name, a quoted line or a level of indentation means. The bench asks our editor.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Standalone } from "../../../core/testing/standalone.ts";
import defaults from "../../../plugins.config.ts";

const WHOLE_FILES = { bounds: { pageLines: 100_000, pageBytes: 4 << 20 } };

/**
 * The text that `edits` leave in `path`, with all of `files` just read, or none if they are refused.
 * Whether the model has seen enough to send them is for the replay to find, and to bill.
 */
export async function meaningOf(
  files: ReadonlyMap<string, string>,
  path: string,
  edits: readonly object[],
): Promise<string | undefined> {
  const cwd = mkdtempSync(join(tmpdir(), "splice-replay-"));
  try {
    const tools = new Standalone(cwd, [defaults, WHOLE_FILES]);
    for (const [name, text] of files) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
      await tools.read({ path: name, ranges: "1-" });
    }
    await tools.edit("edit", { path, edits });
    return readFileSync(join(cwd, path), "utf8");
  } catch {
    return undefined;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
