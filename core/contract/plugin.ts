import type { Opener, Projector } from "./reading.ts";
import type { Editor, Guard } from "./writing.ts";

export type Plugin = Projector | Opener | Editor | Guard;

/** Sent on Pi's event `pi-splice:plugins` when a conversation starts. An installed package answers it at once. */
export interface PluginRequest<Api = object, Editing = object> {
  add(...plugins: readonly Plugin[]): void;
  /** The run-time exports of `pi-splice` and of `pi-splice/editing`, which a package has no copy of to import. */
  readonly api: Api;
  loadEditing(): Promise<Editing>;
}
