import { join } from "node:path";
import { CONFIG_DIR_NAME, type ExtensionContext, getAgentDir, SettingsManager } from "@earendil-works/pi-coding-agent";
import { mismatches } from "../../config/mismatches.ts";
import { SettingsSchema } from "../../config/schemas.ts";

interface Settings {
  readonly betterReadEdit?: { readonly avoidModels?: readonly string[] };
}

/** The models that keep Pi's own tools. Pi's merged settings would not say which file is at fault, so each is read. */
export function readAvoidlist(ctx: ExtensionContext, warn: (message: string) => void): readonly string[] {
  const manager = SettingsManager.create(ctx.cwd, getAgentDir(), { projectTrusted: ctx.isProjectTrusted() });
  const layers = [
    [getAgentDir(), manager.getGlobalSettings()],
    [join(ctx.cwd, CONFIG_DIR_NAME), manager.getProjectSettings()],
  ] as const;
  let avoidModels: readonly string[] = [];
  for (const [folder, settings] of layers) {
    const faults = mismatches(SettingsSchema, settings);
    if (faults.length > 0) warn(`${join(folder, "settings.json")}: ${faults.join("; ")}. This block is ignored.`);
    else avoidModels = (settings as Settings).betterReadEdit?.avoidModels ?? avoidModels;
  }
  return avoidModels;
}
