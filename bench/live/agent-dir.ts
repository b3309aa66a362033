import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../core/messages/words.ts";
import { userPath } from "../user-path.ts";

const CREDENTIALS = ["auth.json", "models.json", "models-store.json"];

/** The settings that choose a model or reach it. No other setting of the user's may sway a trial. */
const CARRIED = ["defaultThinkingLevel", "modelThinkingLevels", "httpProxy", "transport"];

function usersAgentDir(): string {
  return userPath((process.env.PI_CODING_AGENT_DIR || "~/.pi/agent").replace(/^~(?=$|[/\\])/, homedir));
}

function usersSettings(): Record<string, unknown> {
  const path = join(usersAgentDir(), "settings.json");
  if (!existsSync(path)) return {};
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return { ...JSON.parse(text.trim() || "{}") };
  } catch {
    // The parser's message quotes the file, which may hold a proxy's password.
    throw new Error(`${path} is not valid JSON.`);
  }
}

/** The model that the user saved as Pi's default, if any. */
export function usersModel(): string | undefined {
  const { defaultProvider, defaultModel } = usersSettings();
  return defaultModel ? [defaultProvider, defaultModel].filter(Boolean).join("/") : undefined;
}

/** Gives an empty private folder what Pi needs to reach the user's models. */
export function furnish(agentDir: string): void {
  const put = (name: string, content: string | Buffer): void =>
    writeFileSync(join(agentDir, name), content, { mode: 0o600, flag: "wx" });
  for (const name of CREDENTIALS) {
    const original = join(usersAgentDir(), name);
    try {
      if (existsSync(original)) put(name, readFileSync(original));
    } catch (error) {
      throw new Error(`${original} could not be copied: ${messageOf(error)}`);
    }
  }
  const carried = Object.fromEntries(Object.entries(usersSettings()).filter(([key]) => CARRIED.includes(key)));
  put("settings.json", JSON.stringify({ ...carried, cacheWarming: "off", betterReadEdit: { avoidModels: [] } }));
}
