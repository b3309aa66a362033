import { createHash } from "node:crypto";

/** Whole lines, which occur once in their file, and what takes their place. */
export interface Replacement {
  readonly path: string;
  readonly from: string;
  readonly to: string;
}

export type Files = Readonly<Record<string, string>>;

/** A task whose prompt allows exactly one result. */
export interface Fixture {
  readonly name: string;
  readonly prompt: string;
  readonly files: Files;
  readonly solution: readonly Replacement[];
  /** Made behind the model's back: after it reads that file or, if it never does, before its first edit. */
  readonly outsideChange?: Replacement;
}

export function replaced(files: Files, { path, from, to }: Replacement): Files {
  const pieces = files[path]!.split(from);
  if (pieces.length !== 2) throw new Error(`${path} must hold ${JSON.stringify(from)} exactly once.`);
  return { ...files, [path]: pieces.join(to) };
}

export function expectedFiles({ files, solution, outsideChange }: Fixture): Files {
  return solution.reduce(replaced, outsideChange ? replaced(files, outsideChange) : files);
}

export function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Tells a stored run whether the task is still the one that it was given. */
export function fixtureDigest({ prompt, files, solution, outsideChange }: Fixture): string {
  return sha256(JSON.stringify([prompt, files, solution, outsideChange]));
}
