import type { Change } from "../text/document.ts";

/** One file's part of a result. */
export interface FileDetails {
  readonly path: string;
  readonly diff: string;
  readonly patch: string;
  readonly firstChangedLine?: number;
  readonly notes: readonly string[];
  /** What became of the file as a whole, if more than its text changed. */
  readonly event?: "created" | "renamed" | "removed";
  /** The old path of a renamed file. */
  readonly from?: string;
  /** The changed cells of a notebook, or the like. The user sees these in place of `diff`, which is of the file's lines. */
  readonly pieces?: readonly { readonly name: string; readonly diff: string }[];
  /** See `Plan`. */
  readonly unquoted?: number;
}

/** Stored in Pi's conversation files, hence the version. Its first three keys are those of Pi's own `edit`. */
export interface EditDetails {
  readonly diff: string;
  readonly patch?: string;
  readonly firstChangedLine?: number;
  readonly version: 1 | 2;
  /** From version 2, a lone file has no `diff` or `patch` but those above. `filesOf` fills them in. */
  readonly files: readonly (Omit<FileDetails, "diff" | "patch"> & Partial<FileDetails>)[];
}

interface Changed {
  readonly details: FileDetails;
  readonly plan: { readonly change: Change };
}

export function detailsOf(outcomes: readonly Changed[]): EditDetails {
  return gather(outcomes.map(({ details, plan }) => ({ ...details, firstChangedLine: firstChangedLine(plan.change) })));
}

/** `created`, `removed` or `renamed from a.ts`. Empty if only the file's text changed. */
export function eventOf({ event, from }: Pick<FileDetails, "event" | "from">): string {
  return from ? `${event} from ${from}` : (event ?? "");
}

/** Each file's part. A result of Pi's own `edit` has none. */
export function filesOf({ diff, patch = "", files = [] }: EditDetails): FileDetails[] {
  const unnamed = (path: string): string => (diff.startsWith(`${path}\n`) ? diff.slice(path.length + 1) : diff);
  return files.map((file) => ({ diff: unnamed(file.path), patch, ...file }));
}

export function detailsOfFile(details: EditDetails, index: number): EditDetails {
  return gather(filesOf(details).slice(index, index + 1));
}

/** Pi's HTML export titles a diff by the call's `path`. Where that does not name the file, the diff must. */
export function withNames(details: EditDetails, title: unknown): EditDetails {
  return details.files[0]?.path === title ? details : gather(filesOf(details), true);
}

function gather(files: readonly FileDetails[], named = files.length > 1): EditDetails {
  return {
    version: 2,
    diff: files.map(({ path, diff }) => (named ? `${path}\n${diff}` : diff)).join("\n\n"),
    patch: files.map(({ patch }) => patch).join(""),
    firstChangedLine: files[0]?.firstChangedLine,
    files: files.length > 1 ? files : files.map(({ diff: _diff, patch: _patch, ...file }) => file),
  };
}

/** A hunk may begin with lines that it writes back as they were. */
function firstChangedLine({ before, after, hunks }: Change): number {
  let line = hunks[0]?.start ?? Math.max(1, after.lineCount);
  while (line < Math.min(before.lineCount, after.lineCount) && before.line(line) === after.line(line)) line++;
  return line;
}
