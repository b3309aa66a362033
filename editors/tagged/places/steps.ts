// Turns a call into steps: one for each edit and each file that it applies to.
import type { Journal, TextFile } from "../../../core/api.ts";
import { Ledger } from "../history/ledger.ts";
import { Memory } from "../history/memory.ts";
import { type Call, type Edit, pathsOf, targetsOf } from "./edits.ts";
import type { Reference } from "./resolve.ts";
import type { Use } from "./spots.ts";
import { splitPath, TAG_SUFFIX } from "./syntax.ts";

export interface Step {
  readonly label: string;
  readonly edit: Edit;
  readonly memory: Memory;
  /** Its `at`, `before` or `after`. */
  readonly where?: Reference;
  /** Its `move` or `copy`. */
  readonly source?: Reference;
}

const TAGGED_NAME = new RegExp(`${TAG_SUFFIX.source}$`, "i");

export function stepsOf(call: Call, files: readonly TextFile[], journal: Journal): Step[] {
  const ledger = Ledger.of(journal);
  const memories = new Map(
    files.map((file) => [file, new Memory(file, ledger.historyKnown(file.realPath, journal), ledger)]),
  );
  const byName = new Map(pathsOf(call).map((name, index) => [name, memories.get(files[index]!)!]));

  const tagIn = (name: string): string | undefined => {
    const suffix = TAGGED_NAME.exec(name)?.[0];
    return suffix && !byName.get(name)?.file.realPath.endsWith(suffix) ? suffix : undefined;
  };
  const tagFor = (name: string): string | undefined =>
    tagIn(name) ?? (byName.get(name) === byName.get(call.path) ? (call.tag ?? tagIn(call.path)) : undefined);
  for (const [name, memory] of byName) {
    // Otherwise a file to be created as `a#2024` would be taken for `a`.
    const fault = tagIn(name) && memory.tagged(name);
    if (typeof fault === "string") throw new Error(`${name}: ${fault}. Send the path alone.`);
  }

  return call.edits.flatMap((edit, index) => {
    const label = `edits[${index}]`;
    const refer = (key: keyof Edit, name: string, place: string, use: Use): Reference => ({
      label: `${label}.${key} ${JSON.stringify(edit[key])}`,
      place,
      use,
      memory: byName.get(name)!,
      tag: tagFor(name),
      oldText: use === "search" ? edit.oldText : undefined,
    });
    const names = new Map(targetsOf(call, edit).map((name) => [byName.get(name)!, name]));
    return [...names].map(([memory, name]): Step => {
      const position = (["at", "before", "after"] as const).find((key) => edit[key] !== undefined);
      const carrier = (["move", "copy"] as const).find((key) => edit[key] !== undefined);
      const own = position && splitPath(edit[position]!, name);
      const from = carrier && splitPath(edit[carrier]!, name);
      return {
        label,
        edit,
        memory,
        // A place copied from a row of grep may still have its own file's name.
        where:
          own &&
          refer(
            position,
            name,
            own.path === name ? own.place : edit[position]!,
            position === "at" ? useOfAt(edit) : position,
          ),
        source: from && refer(carrier, from.path ?? name, from.place, carrier === "move" ? "take" : "copy"),
      };
    });
  });
}

function useOfAt({ oldText, newText, move, copy }: Edit): Use {
  if (oldText !== undefined) return "search";
  return newText || move || copy ? "replace" : "take";
}
