import type { Change } from "../text/document.ts";

/** One file's part of a result. */
export interface FileDetails {
  readonly path: string;
  readonly diff: string;
  readonly patch: string;
  readonly firstChangedLine?: number;
  readonly notes: readonly string[];
}

/** Stored in Pi's conversation files, hence the version. Its first three keys are those of Pi's own `edit`. */
export interface EditDetails {
  readonly diff: string;
  readonly patch?: string;
  readonly firstChangedLine?: number;
  readonly version: 1;
  readonly files: readonly FileDetails[];
}

interface Changed {
  readonly details: FileDetails;
  readonly plan: { readonly change: Change };
}

export function detailsOf(outcomes: readonly Changed[]): EditDetails {
  return gather(outcomes.map(({ details, plan }) => ({ ...details, firstChangedLine: firstChangedLine(plan.change) })));
}

export function detailsOfFile({ files }: EditDetails, index: number): EditDetails {
  return gather(files.slice(index, index + 1));
}

/** Pi's HTML export titles a diff by the call's `path`. Where that does not name the file, the diff must. */
export function withNames(details: EditDetails, title: unknown): EditDetails {
  return details.files[0]?.path === title ? details : gather(details.files, true);
}

function gather(files: readonly FileDetails[], named = files.length > 1): EditDetails {
  return {
    version: 1,
    diff: files.map(({ path, diff }) => (named ? `${path}\n${diff}` : diff)).join("\n\n"),
    patch: files.map(({ patch }) => patch).join(""),
    firstChangedLine: files[0]?.firstChangedLine,
    files,
  };
}

/** A hunk may begin with lines that it writes back as they were. */
function firstChangedLine({ before, after, hunks }: Change): number {
  let line = hunks[0]?.start ?? Math.max(1, after.lineCount);
  while (line < Math.min(before.lineCount, after.lineCount) && before.line(line) === after.line(line)) line++;
  return line;
}
