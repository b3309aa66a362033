// A bundle is safe because of what it leaves out: no text that a model, a provider or a tool wrote is in it.
// Searching such text for secrets would take reading the credentials, and would still miss some.
import { hostname, userInfo } from "node:os";
import { fixtureNamed } from "./fixtures/index.ts";
import { EDITORS, isScripted, type Run, type Trial } from "./format.ts";

function ownNames(): string[] {
  const names = [hostname().split(".")[0], process.env.USER, process.env.LOGNAME, process.env.USERNAME];
  try {
    names.push(userInfo().username);
  } catch {
    // A container's user may have no name.
  }
  return names.filter((name) => name !== undefined && name !== "") as string[];
}

const words = (text: string): string =>
  ` ${text
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .join(" ")} `;

const LOCATED = /\/[/~.]|\\|\/[a-z]:\/|\.(gguf|safetensors|bin)\b|\b\d+(\.\d+){3}\b/i;
const OWNED = /\b(ft|arn):|\/(accounts\/(?!fireworks\/)|projects\/)|\w@[\w-]+\.[a-z]/i;

/** The id of a local or tuned model can be a path or an address, or hold its owner's name or account. */
function isPrivate(model: string): boolean {
  return LOCATED.test(model) || OWNED.test(model) || ownNames().some((name) => words(model).includes(words(name)));
}

function publicFiles({ fixture, files }: Trial): Trial["files"] {
  const given = fixtureNamed(fixture).files;
  const named = (path: string, index: number): string => (Object.hasOwn(given, path) ? path : `extra-${index + 1}`);
  return Object.fromEntries(Object.entries(files).map(([path, digest], index) => [named(path, index), digest]));
}

/** What a model is called in a bundle if its own name is withheld. */
export const aliasOf = (model: string, index: number): string =>
  `${isScripted(model) ? "scripted" : "private"}/model-${index + 1}`;

export function publicNames({ settings }: Run): string[] {
  return settings.models.map((model, index) => (isPrivate(model) ? aliasOf(model, index) : model));
}

export function sanitized(run: Run, names: readonly string[]): Run {
  const nameOf = (model: string): string => names[run.settings.models.indexOf(model)]!;
  return {
    ...run,
    kind: "bundle",
    settings: { ...run.settings, models: [...names] },
    totals: run.totals.map((total) => ({ ...total, model: nameOf(total.model) })),
    trials: run.trials.map((trial) => ({
      ...trial,
      model: nameOf(trial.model),
      files: publicFiles(trial),
      calls: trial.calls.map(({ tool, outcome }) => ({
        tool: ["read", ...EDITORS].includes(tool) ? tool : "other",
        outcome,
        args: "",
        error: "",
      })),
    })),
  };
}
