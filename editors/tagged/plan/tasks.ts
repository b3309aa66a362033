// Turns a call into tasks: one for each edit and each file that it applies to.
import type { Conventions, Journal, TextFile } from "../../../core/api.ts";
import { type Call, type Edit, pathsOf, targetsOf } from "../input/edits.ts";
import { splitPath, TAG_SUFFIX } from "../input/places.ts";
import { KnownFile } from "../seen/known-file.ts";
import type { Use } from "../seen/numbered-place.ts";
import { Timelines } from "../seen/timelines.ts";

/** A place as an edit gives it. */
export interface Reference {
  /** For messages: `edits[0].at "12"`. */
  readonly label: string;
  readonly place: string;
  readonly use: Use;
  readonly known: KnownFile;
  readonly tag?: string;
  readonly oldText?: string;
  readonly newText?: string;
  readonly isSplice?: boolean;
}

export interface Task {
  readonly label: string;
  readonly edit: Edit;
  /** A glob gave its file, so it is skipped if it finds nothing there. */
  readonly optional: boolean;
  readonly known: KnownFile;
  /** Its `at`, `before` or `after`. */
  readonly where?: Reference;
  /** Its `move` or `copy`. */
  readonly source?: Reference;
  /** The indentation that its new lines take at their place. */
  readonly depth?: string;
  /** Those of the text that it indents or sweeps. */
  readonly conventions?: Conventions;
  readonly notes?: readonly string[];
}

const TAGGED_NAME = new RegExp(`${TAG_SUFFIX.source}$`, "i");

export function tasksOf(call: Call, files: readonly TextFile[], journal: Journal): Task[] {
  const timelines = Timelines.of(journal);
  const knownFiles = new Map(
    files.map((file) => [file, new KnownFile(file, timelines.delivered(file.realPath, journal), timelines)]),
  );
  const byName = new Map(pathsOf(call).map((name, index) => [name, knownFiles.get(files[index]!)!]));

  const tagIn = (name: string): string | undefined => {
    const suffix = TAGGED_NAME.exec(name)?.[0];
    return suffix && !byName.get(name)?.file.realPath.endsWith(suffix) ? suffix : undefined;
  };
  const tagFor = (name: string): string | undefined =>
    tagIn(name) ?? (byName.get(name) === byName.get(call.path) ? (call.tag ?? tagIn(call.path)) : undefined);
  for (const [name, known] of byName) {
    // Otherwise a file to be created as `a#2024` would be taken for `a`.
    const fault = tagIn(name) && known.tagged(name);
    if (typeof fault === "string") throw new Error(`${name}: ${fault}. Send the path alone.`);
  }

  return call.edits.flatMap((edit, index) => {
    const { splice } = edit;
    const label = splice?.name ?? `edits[${index}]`;
    const refer = (key: keyof Edit, name: string, place: string, use: Use): Reference => ({
      label: splice ? label : `${label}.${key} ${JSON.stringify(edit[key])}`,
      place,
      use,
      known: byName.get(name)!,
      tag: splice?.tag ?? tagFor(name),
      isSplice: Boolean(splice),
      oldText: use === "search" ? edit.oldText : undefined,
      newText: use === "replace" ? edit.newText : undefined,
    });
    const names = new Map(targetsOf(call, edit).map((name) => [byName.get(name)!, name]));
    return [...names].map(([known, name]): Task => {
      const position = (["at", "before", "after"] as const).find((key) => edit[key] !== undefined);
      const carrier = (["move", "copy"] as const).find((key) => edit[key] !== undefined);
      const sent = position && edit[position]!.trim();
      const own = position && splitPath(sent!, name);
      const from = carrier && splitPath(edit[carrier]!, name);
      return {
        label,
        edit,
        optional: edit.globbed?.includes(name) ?? false,
        known,
        // A place copied from a row of grep may still have its own file's name.
        where:
          own &&
          refer(position, name, own.path === name ? own.place : sent!, position === "at" ? useOfAt(edit) : position),
        source: from && refer(carrier, from.path ?? name, from.place, carrier === "move" ? "carry" : "copy"),
      };
    });
  });
}

function useOfAt({ oldText, newText, move, copy }: Edit): Use {
  if (oldText !== undefined) return "search";
  return newText || move || copy ? "replace" : newText === "" ? "delete" : "carry";
}
