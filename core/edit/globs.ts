import { createPacer } from "../async/pace.ts";
import { Refusal } from "../contract/refusal.ts";
import type { Editor, Glob } from "../contract/writing.ts";
import { decode, encodingOf, isBinary } from "../files/encoding.ts";
import { encodingFor } from "../files/encoding-choice.ts";
import { expandGlob, isGlob } from "../files/glob.ts";
import { statAndRead } from "../files/in-place.ts";
import { expandPath, realPathOf } from "../files/paths.ts";
import type { Registry } from "../plugins/registry.ts";
import { Document } from "../text/document.ts";

/** What `Editor.expand` is given. */
export function globFor({ bounds }: Editor, registry: Registry, signal: AbortSignal): Glob {
  const { cwd } = registry.host;
  /** A file that cannot be read is kept, and so refuses the call: it may hold a match. */
  async function isWanted(path: string, keep: (document: Document) => boolean): Promise<boolean> {
    try {
      const absolutePath = expandPath(path, cwd);
      const { bytes } = statAndRead(absolutePath, bounds.fileBytes) ?? {};
      if (!bytes) return true;
      const encoding = encodingOf(
        bytes,
        await encodingFor({ absolutePath, realPath: realPathOf(absolutePath) }, [bytes], registry),
      );
      return !isBinary(bytes, encoding) && keep(Document.parse((await decode(bytes, encoding)).text));
    } catch {
      return true;
    }
  }

  return async (pattern, keep) => {
    if (!isGlob(pattern, cwd)) return undefined;
    const { files } = await expandGlob(pattern, cwd, signal);
    // Brackets and braces are common in the names of new files.
    if (files.length === 0 && !/[*?]/.test(pattern)) return undefined;
    if (files.length === 0)
      throw new Refusal("file", `${pattern}: no file that git does not ignore matches this glob.`);
    const wanted: string[] = [];
    const pace = createPacer(signal);
    for (const path of files) {
      await pace();
      if (await isWanted(path, keep)) wanted.push(path);
    }
    return wanted;
  };
}
