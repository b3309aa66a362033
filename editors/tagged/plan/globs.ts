import { type Document, type Glob, Refusal } from "../../../core/api.ts";
import { type Call, type Edit, targetsOf } from "../input/edits.ts";
import { hasWord, search } from "./old-text.ts";

/** The call with each glob replaced by the files that have its `oldText`. */
export async function expand(call: Call, glob: Glob): Promise<Call> {
  const edits: Edit[] = [];
  for (const [index, edit] of call.edits.entries()) {
    const named: string[] = [];
    const globbed: string[] = [];
    const targets = edit.splice ? [] : targetsOf(call, edit);
    const isExclusion = (target: string): boolean => Boolean(edit.paths) && target.startsWith("!");
    const spared = new Set<string>();
    for (const pattern of targets.filter(isExclusion).map((target) => target.slice(1)))
      for (const path of (await glob(pattern, () => true).catch(() => [])) ?? [pattern]) spared.add(path);
    for (const target of targets.filter((target) => !isExclusion(target))) {
      // An edit that can create a file may be creating `app/[id]/page.tsx`.
      const mayBeGlob = edit.paths ? edit.after !== "end" || /[*?{]/.test(target) : target.includes("*");
      const files = mayBeGlob ? await glob(target, (text) => mayMatch(edit, text)) : undefined;
      if (files) globbed.push(...files.filter((path) => !spared.has(path)));
      else named.push(target);
    }
    if (named.length === targets.length) edits.push(edit);
    else if (named.length + globbed.length === 0)
      throw new Refusal(
        "absent",
        `edits[${index}] matches in no text file of ${targets.join(", ")}. Check it with read's find.`,
      );
    else if (edit.move !== undefined) throw new Refusal("arguments", `edits[${index}] moves to a glob. Send one path.`);
    else
      edits.push({ ...edit, paths: [...named, ...globbed], globbed: globbed.filter((path) => !named.includes(path)) });
  }
  return { ...call, edits };
}

function mayMatch({ oldText, all, anywhere }: Edit, document: Document): boolean {
  if (oldText === undefined) return true;
  if (all ? hasWord(oldText, document, anywhere) : search(oldText, document, undefined, 1)) return true;
  // In a file of pieces, the text may be wrapped in JSON strings.
  const [line] = oldText.split(/\r?\n/);
  const escaped = JSON.stringify(line).slice(1, -1);
  return (escaped !== line || line !== oldText) && /^\s*\{/.test(document.text) && document.text.includes(escaped);
}
