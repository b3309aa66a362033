/**
 * Calls the default export of `module` with `argument`, in a child process that stays warm for the next call. Both
 * the argument and the result travel as JSON. The child is killed at the plugin's memory bound, and when `signal`
 * fires, which by default is the hook's own.
 */
export type Compute = <Result = unknown>(module: URL, argument?: unknown, signal?: AbortSignal) => Promise<Result>;

/** What a hook that works on open text is given. */
export interface HookContext<Bounds> {
  readonly bounds: Bounds;
  /** Fires on abort and at the deadline. */
  readonly signal: AbortSignal;
  readonly compute: Compute;
}
