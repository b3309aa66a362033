import { lazy } from "../async/lazy.ts";
import type { Guard } from "../contract/writing.ts";

const loadPaths = lazy(() => import("../files/paths.ts"));

const SUMMARY = "a guard that did not load";

/**
 * Takes the place of a guard that is broken, or that a broken config may hold. It vetoes every write but one to
 * `configFiles`. Under the guard's own name, a later layer can replace or disable it.
 */
export function missingGuard(name: string, why: string, configFiles: readonly string[]): Guard {
  const veto = `editing is off for all but the config files, as a guard may be missing. ${why}. Once that is mended, the user must run /reload.`;
  return {
    name,
    api: 1,
    summary: SUMMARY,
    bounds: { timeoutMs: Infinity },
    async check({ file }) {
      const { realPathOf } = await loadPaths();
      return configFiles.some((config) => realPathOf(config) === file.realPath) ? undefined : { veto };
    },
  };
}

export const isMissingGuard = ({ summary }: { summary: string }): boolean => summary === SUMMARY;

export const EDITING_IS_OFF = "Editing is off for all but the config files, as a guard may be missing.";
