import { parseArgs } from "node:util";
import { table } from "../offline/table.ts";

export const summary = "Tokens that the tools add to every request, against Pi's own";
export const usage = `Usage: npm run bench -- prompt\n${summary}.`;

export default async function prompt(args: string[]): Promise<void> {
  parseArgs({ args });
  const { measurePrompt, PROMPT_BUDGET } = await import("../offline/prompt.ts");
  const { pi, splice, extra, strictExtra } = await measurePrompt();
  console.log(
    table([
      ["Tokens (o200k)", "Pi", "pi-splice"],
      ...Object.entries(splice.parts).map(([part, tokens]) => [part, pi.parts[part] ?? 0, tokens]),
      ["total", pi.total, splice.total],
      ["total, strict schemas", pi.strictTotal, splice.strictTotal],
    ]),
  );
  console.log(`\nExtra per request: ${extra} tokens, ${strictExtra} with strict schemas. Budget: ${PROMPT_BUDGET}.`);
}
