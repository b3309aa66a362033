import type { Change } from "../text/document.ts";

/** One file's part of a result. */
export interface FileDetails {
  readonly path: string;
  readonly diff: string;
  readonly patch: string;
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
  const files = outcomes.map((outcome) => outcome.details);
  return {
    version: 1,
    diff: files.map(({ path, diff }) => (files.length > 1 ? `${path}\n${diff}` : diff)).join("\n\n"),
    patch: files.map(({ patch }) => patch).join(""),
    firstChangedLine: outcomes[0]?.plan.change.ranges()[0]?.added[0],
    files,
  };
}
