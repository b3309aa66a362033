// The public surface for plugins. Helpers that only editors need are in editing.ts.
import { lazy } from "./async/lazy.ts";

export { lazy } from "./async/lazy.ts";
export { createQueue } from "./async/queue.ts";
export type { Compute, HookContext } from "./contract/compute.ts";
export { type Config, defineConfig } from "./contract/config.ts";
export type { Options } from "./contract/declaration.ts";
export type {
  Conventions,
  Located,
  LocatedLines,
  LocatedPiece,
  LocatedSpan,
  Mend,
  MultilineString,
  Named,
  NewPiece,
  Outline,
  OutlineEntry,
  Piece,
  Span,
} from "./contract/places.ts";
export type { Plugin } from "./contract/plugin.ts";
export type {
  Address,
  Context,
  InnerProjection,
  Input,
  Lender,
  LinesProjection,
  Match,
  Omission,
  Opener,
  Parts,
  ProgramResult,
  ProjectContext,
  Projection,
  Projector,
  ReadBounds,
  Response,
  Scan,
  ScanContext,
  Section,
  Sections,
  TextProjection,
} from "./contract/reading.ts";
export { isRefusal, Refusal, reworded } from "./contract/refusal.ts";
export type { Journal, Kept, Recall, Shown, Standing, TextFile } from "./contract/shown.ts";
export type {
  Conform,
  EditBounds,
  EditContext,
  Editor,
  Glob,
  Guard,
  GuardBounds,
  Plan,
  Rename,
  Sweep,
  Typed,
  Verdict,
  Write,
} from "./contract/writing.ts";
export { clip, count, formatBytes, overLimit } from "./messages/words.ts";
export type { Replacement, Splice } from "./text/change.ts";
export type { Change, Document } from "./text/document.ts";
export type { Range } from "./text/ranges.ts";

export const loadZstd = lazy(() => import("./files/zstd.ts"));
export const loadIgnoreRules = lazy(() => import("./files/ignored.ts"));
export { countBefore } from "./text/sorted.ts";
export { estimateTokens } from "./text/tokens.ts";
