import { type Clock, withDeadline } from "../async/deadline.ts";
import { lazy } from "../async/lazy.ts";
import type { Declaration } from "../contract/declaration.ts";
import type { Context, ReadBounds } from "../contract/reading.ts";
import { reworded } from "../contract/refusal.ts";

const loadCompute = lazy(() => import("../isolation/pool.ts"));
const loadPrograms = lazy(() => import("../isolation/program.ts"));
const loadNetwork = lazy(() => import("../net/fetch.ts"));

/** One call of one plugin's hook. */
export interface HookCall<Answer> {
  readonly signal: AbortSignal;
  readonly timeoutMs: number;
  /** The clock that `timeoutMs` was taken from. */
  readonly clock?: Clock;
  /** `check` runs the plugin's declared checks on what it is about to be given. */
  run(context: Context, check: (subject: unknown) => Promise<void>): Answer | Promise<Answer>;
  /** Gets what `run` threw, or the missed deadline. It may answer after all, or throw something better. */
  recover?(error: unknown): Answer;
}

/** Gives any hook its deadline, its checks and the means that its plugin declared, and signs its errors. */
export async function runHook<Answer>(
  plugin: Declaration<object, never>,
  describe: () => HookCall<Answer> | undefined,
): Promise<Answer | undefined> {
  try {
    const call = describe();
    if (!call) return undefined;
    const check = (subject: unknown): Promise<void> => runChecks(plugin, subject as never);
    const run = (signal: AbortSignal) => call.run(contextFor(plugin, signal), check);
    return await withDeadline(call.timeoutMs, call.signal, run, call.clock).catch(call.recover);
  } catch (cause) {
    throw reworded(cause, (message) => `${plugin.name}: ${message}`);
  }
}

/** Asks the plugins in order, until one answers. */
export async function firstAnswer<Plugin extends Declaration<object, never>, Answer>(
  plugins: readonly Plugin[],
  describe: (plugin: Plugin) => HookCall<Answer | undefined> | undefined,
): Promise<Answer | undefined> {
  for (const plugin of plugins) {
    const answer = await runHook(plugin, () => describe(plugin));
    if (answer) return answer;
  }
  return undefined;
}

/** Runs a plugin's declared checks in order, and throws the first problem. */
export async function runChecks<Subject>({ checks }: Declaration<object, Subject>, subject: Subject): Promise<void> {
  for (const check of Object.values(checks ?? {})) {
    const problem = await check(subject);
    if (problem) throw new Error(problem);
  }
}

function contextFor({ needs, bounds }: Declaration<object, never>, signal: AbortSignal): Context {
  const limits = bounds as ReadBounds;
  return {
    signal,
    compute: async (module, argument, until = signal) =>
      (await loadCompute()).compute(module, argument, until, limits.memoryBytes),
    async run(program, args, env) {
      if (!needs?.programs?.includes(program)) throw new Error(`${program} is not declared in needs.programs.`);
      return (await loadPrograms()).runProgram(program, args, { env, maxBytes: limits.inputBytes, signal });
    },
    async fetch(url) {
      if (!needs?.network) throw new Error("the network is not declared in needs.network.");
      return (await loadNetwork()).fetchUrl(url, { ...needs.network, bounds: limits, signal });
    },
  };
}
