// Answers core's questions about what the model knows.
import type { Journal, Kept, Range, Recall, TextFile } from "../../../core/api.ts";
import { keptRuns } from "../../../core/editing.ts";
import { KnownFile } from "./known-file.ts";
import type { Transition } from "./timeline.ts";
import { Timelines } from "./timelines.ts";

const SHORT_TAG = 4;

export function recall(journal: Journal): Recall {
  const timelines = Timelines.of(journal);
  // A read asks about one file many times, and comparing two versions takes time.
  let known: KnownFile | undefined;
  const knownAs = (file: TextFile): KnownFile => {
    if (known?.file !== file) known = new KnownFile(file, timelines.timeline(file.realPath), timelines);
    return known;
  };
  return {
    files: timelines.paths(),
    seen: (file) => knownAs(file).live.seen,
    kept(file, digest, lines) {
      const known = knownAs(file);
      const version = known.timeline.versions.get(digest);
      if (!version) return [];
      let runs: Kept[] = lines.map((lines) => ({ was: lines[0], lines }));
      for (const step of known.route(version))
        runs = runs.flatMap(({ was, lines }) =>
          runsThrough(step, lines, known).map((run) => ({ was: was + run.was - lines[0], lines: run.lines })),
        );
      return runs;
    },
    nameOf(file, digest) {
      let length = SHORT_TAG;
      while (length < 16 && knownAs(file).timeline.tagged(digest.slice(0, length)).length > 1) length++;
      return `#${digest.slice(0, length)}`;
    },
  };
}

function runsThrough(step: Transition, lines: Range, known: KnownFile): Kept[] {
  return step.hunks ? keptRuns(step.hunks, lines) : (known.outsideChange(step)?.keptRuns(lines) ?? []);
}
