import type { EditBounds } from "../../core/api.ts";

export interface TaggedBounds extends EditBounds {
  /** Memory for earlier versions of files, which lets an edit follow its lines through an outside change. */
  readonly snapshotBytes: number;
}
