import { Refusal } from "../../../core/api.ts";
import type { Problem } from "../explain/explain.ts";
import { type Call, renameOf, targetsOf } from "../input/edits.ts";
import { linesOf, TAG_SUFFIX } from "../input/places.ts";
import type { Reference, Task } from "./tasks.ts";

const PATH_LIKE = /^\S*(\/\S+|\.\w+)$/;

/** Core does the renaming. This leaves the other tasks, and refuses those that only look like a rename. */
export function withoutRenames(call: Call, tasks: readonly Task[]): Task[] {
  const rest: Task[] = [];
  for (const task of tasks) {
    const { label, edit, known, source } = task;
    const { path, renamedTo, missing } = known.file;
    const refuse = (fault: string, name = renamedTo ?? path): Refusal => new Refusal("place", `${name}: ${fault}`);
    if (
      renamedTo &&
      renameOf(call, edit)?.to === renamedTo &&
      [edit.move, edit.move!.replace(TAG_SUFFIX, "")].includes(path)
    ) {
      const earlier = rest.find((other) => other.known === known && other.edit.after === "end");
      if (earlier)
        throw refuse(`${earlier.label} comes before the rename. For text above ${path}'s, send before: "1".`);
      continue;
    }
    if (renamedTo && edit.after === "end" && targetsOf(call, edit).includes(path))
      throw refuse(
        `${label} appends to a file that this call renames. To add to it, name ${renamedTo}. To make a new ${path}, send a second call.`,
        path,
      );
    const opaque = [known, source?.known].find((other) => other?.file.opaque)?.file;
    if (opaque) throw refuse(`${label} needs its text, and it is ${opaque.opaque}.`, opaque.path);
    if (missing && source?.known === known)
      throw refuse(`${source.label}: this file is new. ${howToSpell(call, task)}`);
    rest.push(task);
  }
  return rest;
}

/** A source that was not found in the file that the edit writes may have been meant for another. */
export function adviceOnSources(
  call: Call,
  tasks: readonly Task[],
  placed: ReadonlyMap<Reference, unknown>,
): Problem[] {
  return tasks.flatMap((task): Problem[] => {
    const { known, source } = task;
    if (source?.known !== known || placed.has(source) || linesOf(source.place)) return [];
    if (!PATH_LIKE.test(source.place) && !otherFile(call, task)) return [];
    return [{ code: "fault", known, error: new Refusal("place", howToSpell(call, task)) }];
  });
}

const otherFile = ({ path }: Call, { edit }: Task): string | undefined =>
  path && edit.paths && !edit.paths.includes(path) ? path : undefined;

function howToSpell(call: Call, task: Task): string {
  const { edit, known, source } = task;
  const { place } = source!;
  const send = (text: string): string => `${edit.move ? "move" : "copy"}: ${JSON.stringify(text)}`;
  const part = `For a part of another file, send ${send(`${otherFile(call, task) ?? "PATH"}:${place}`)}.`;
  if (linesOf(place)) return part;
  if (known.file.missing && renameOf(call, edit))
    return place.includes("/") ? "No file has that name. Check the path." : `No file has that name. ${part}`;
  if (known.file.missing && edit.move && !edit.indent) return `${part} To rename a file, send ${send(`./${place}`)}.`;
  const renames = edit.move ? ' A rename takes after: "end" and a path that does not exist yet.' : "";
  return PATH_LIKE.test(place) ? `For all lines of a file, send ${send(`${place}:1-`)}.${renames}` : part;
}
