// The fixtures were written by released code, or against it. Never edit one to make a test pass.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const fixture = (name) => fileURLToPath(new URL(`./fixtures/${name}`, import.meta.url));

const textOf = (name) => readFileSync(fixture(name), "utf8");

/** An agent directory whose config is that fixture. */
export const agentWith = (config) => ({
  "plugins.config.ts": textOf(config),
  ...Object.fromEntries(["projector.ts", "parse.ts", "editor.ts"].map((name) => [name, textOf(name)])),
});

export const conversationIn = (cwd) =>
  textOf("conversation.jsonl").replaceAll("{{PROJECT}}", JSON.stringify(cwd).slice(1, -1));
