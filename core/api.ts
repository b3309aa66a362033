// The public surface for plugins. Helpers that only editors need are in editing.ts.
export { type Config, defineConfig } from "./contract/config.ts";
export type { Located, NewPiece, Piece } from "./contract/places.ts";
export type { Options, Plugin, PluginRequest } from "./contract/plugin.ts";
export type {
  Address,
  Context,
  Input,
  Omission,
  Opener,
  ProjectContext,
  Projection,
  Projector,
  ReadBounds,
  TextProjection,
} from "./contract/reading.ts";
export type {
  Conform,
  EditBounds,
  EditContext,
  Editor,
  Guard,
  GuardBounds,
  Journal,
  Plan,
  Shown,
  TextFile,
  Verdict,
  Write,
} from "./contract/writing.ts";
export { lazy } from "./lazy.ts";
export type { Change, Replacement, Splice } from "./text/change.ts";
export type { Document } from "./text/document.ts";
export type { Range } from "./text/ranges.ts";
export { clip, count, formatBytes } from "./text/words.ts";
