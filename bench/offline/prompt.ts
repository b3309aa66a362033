import { getJsonSchemaToolParameters } from "@earendil-works/pi-ai/api/constrained-sampling";
import type { PiRecord } from "../../test/support/scripted/rpc.ts";
import { Rig } from "./rig.ts";
import { sum } from "./statistics.ts";
import { tokensOf } from "./tokens.ts";

export const PROMPT_BUDGET = 120;

interface PromptTokens {
  /** Each tool's declaration by its name, and the system prompt's lines on tools. */
  readonly parts: Readonly<Record<string, number>>;
  readonly total: number;
  /** The total for a provider that takes strict schemas, in which optional keys become nullable. */
  readonly strictTotal: number;
}

export interface PromptComparison {
  readonly pi: PromptTokens;
  readonly splice: PromptTokens;
  readonly extra: number;
  readonly strictExtra: number;
}

/** Pi's other prompt sections hold this machine's paths, and this package does not change them. */
function partsOf(request: PiRecord, strict: boolean): Record<string, number> {
  const { sections, toolsAdded } = request.messages[0];
  const parts: Record<string, number> = {};
  for (const tool of toolsAdded) {
    const parameters = getJsonSchemaToolParameters(tool, strict && Boolean(tool.constrainedSampling));
    parts[tool.name] = tokensOf({ name: tool.name, description: tool.description, parameters });
  }
  return { ...parts, "prompt lines": tokensOf(sections.tools) + tokensOf(sections.rules) };
}

function measure(stock: boolean): Promise<PromptTokens> {
  return Rig.use({ stock, keepRequests: true }, async ({ pi }) => {
    await pi.prompt("Hello");
    const [parts, strict] = [partsOf(pi.request(), false), partsOf(pi.request(), true)];
    return { parts, total: sum(Object.values(parts)), strictTotal: sum(Object.values(strict)) };
  });
}

/** What real Pi sends with every request, with and without this package. */
export async function measurePrompt(): Promise<PromptComparison> {
  const [pi, splice] = [await measure(true), await measure(false)];
  return { pi, splice, extra: splice.total - pi.total, strictExtra: splice.strictTotal - pi.strictTotal };
}
