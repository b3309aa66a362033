import { type Call, nextCallIn, Rig, tagIn } from "./rig.ts";
import { tokensOf } from "./tokens.ts";
import { OUTPUT_WEIGHT } from "./worker.ts";

/** In a call's arguments, these stand for the latest tag and the first. */
export const [TAG, FIRST_TAG] = ["$TAG", "$FIRST"];
const MAX_PAGES = 20;
/** A smaller share of the cost is no reason to say anything. */
const WORTHWHILE = 0.1;

/** A piece of advice, and one job done with it and without it. */
export interface Guideline {
  /** Word for word, if a tool description has it. */
  readonly advice: string;
  readonly path: string;
  readonly content: string | Buffer;
  /** The file's text afterwards, or what a read must show. A cut read is continued until it does. */
  readonly goal: string | RegExp;
  readonly followed: readonly Call[];
  readonly naive: readonly Call[];
}

export interface Attempt {
  readonly outcome: "done" | "refused" | "wrong bytes" | "not shown";
  readonly calls: number;
  readonly cost: number;
}

export interface Finding {
  readonly advice: string;
  /** What the advice costs on every request. Zero if no description in the default prompt has it. */
  readonly promptTokens: number;
  readonly followed: Attempt;
  readonly naive: Attempt;
  readonly verdict: string;
}

async function attempt({ path, content, goal }: Guideline, steps: readonly Call[], rig: Rig): Promise<Attempt> {
  await rig.reset();
  rig.put(path, content);
  let [calls, cost, tag, firstTag, text] = [0, 0, "", "", ""];
  const queue = [...steps];
  for (const step of queue) {
    const args = JSON.parse(JSON.stringify(step.args).replaceAll(TAG, tag).replaceAll(FIRST_TAG, firstTag));
    const result = await rig.pi.call(step.tool, args);
    text = result.text;
    tag = tagIn(text) ?? tag;
    firstTag ||= tag;
    calls++;
    cost += OUTPUT_WEIGHT * (tokensOf(step.tool) + tokensOf(args)) + tokensOf(text);
    if (result.isError && calls === queue.length) return { outcome: "refused", calls, cost };
    const next = goal instanceof RegExp && !goal.test(text) && nextCallIn(text, step);
    if (next && calls === queue.length && calls < MAX_PAGES) queue.push(next);
  }
  if (goal instanceof RegExp) return { outcome: goal.test(text) ? "done" : "not shown", calls, cost };
  return { outcome: rig.holds(path, goal) ? "done" : "wrong bytes", calls, cost };
}

function verdictOn(followed: Attempt, naive: Attempt): string {
  if (followed.outcome !== "done") return "fails";
  if (naive.outcome === "wrong bytes") return "prevents a wrong write";
  if (naive.outcome !== "done") return "prevents a retry";
  return followed.cost < naive.cost * (1 - WORTHWHILE) ? "saves tokens" : "changes nothing";
}

export function checkGuidelines(guidelines: readonly Guideline[]): Promise<Finding[]> {
  return Rig.use({ keepRequests: true }, async (rig) => {
    await rig.pi.prompt("Hello");
    const tools: { description: string }[] = rig.pi.request().messages[0].toolsAdded;
    const findings: Finding[] = [];
    for (const guideline of guidelines) {
      const { advice } = guideline;
      const promptTokens = tools.some(({ description }) => description.includes(advice)) ? tokensOf(advice) : 0;
      const followed = await attempt(guideline, guideline.followed, rig);
      const naive = await attempt(guideline, guideline.naive, rig);
      findings.push({ advice, promptTokens, followed, naive, verdict: verdictOn(followed, naive) });
    }
    return findings;
  });
}
