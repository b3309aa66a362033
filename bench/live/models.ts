import { execFileSync } from "node:child_process";
import { messageOf } from "../../core/messages/words.ts";
import { piCommand } from "../../test/support/scripted/rpc.ts";
import { FIXTURES } from "./fixtures/index.ts";
import { isScripted } from "./format.ts";
import { withPrivatePi } from "./private-pi.ts";

/** What Pi or a provider said went wrong, fit to print: either may quote a key, or the file that holds one. */
export function complaint(message: string): string {
  return message
    .replace(/(Unexpected token|Unexpected non-whitespace).*?(is not valid JSON|$)/gs, "not valid JSON")
    .replace(/(?=[\w-]*\d)\w[\w-]{31,}|\bsk-[\w-]+/g, "[hidden]")
    .replace(/\s+/g, " ")
    .trim();
}

async function resolveModel(pattern: string | undefined, signal: AbortSignal): Promise<string> {
  return withPrivatePi({ model: pattern, arm: "splice", fixture: FIXTURES[0]! }, signal, async (pi) => {
    const { model, thinkingLevel } = await pi.send({ type: "get_state" });
    const { models } = await pi.send({ type: "get_available_models" });
    if (!models.some(({ provider, id }: typeof model) => provider === model?.provider && id === model?.id)) {
      throw new Error(`Pi has no such model with credentials. See pi --list-models. ${pi.stderr}`);
    }
    return `${model.provider}/${model.id}${model.reasoning ? `:${thinkingLevel}` : ""}`;
  }).catch((error) => {
    signal.throwIfAborted();
    throw new Error(`Cannot use ${pattern ?? "Pi's default model"}: ${complaint(messageOf(error))}`);
  });
}

/** Has Pi name each model in full, so that a slip is found before anything is paid for. Sends no request. */
export async function resolveModels(patterns: readonly (string | undefined)[], signal: AbortSignal): Promise<string[]> {
  const models = new Set<string>();
  for (const pattern of patterns) models.add(await resolveModel(pattern, signal));
  if (new Set([...models].map(isScripted)).size > 1) throw new Error("Scripted and real models cannot share a run.");
  return [...models];
}

export function piVersion(): string {
  const [program, ...args] = piCommand();
  const printed = execFileSync(program, [...args, "--version"], { encoding: "utf8", stdio: "pipe" });
  return /\d+\.\d+\.\d+/.exec(printed)?.[0] ?? "0.0.0-unknown";
}
