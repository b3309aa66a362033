// Plays a model that has our tools, and pays with a turn wherever they leave it short of what Pi's gave.
import { lengthOf, type Range } from "../../core/text/ranges.ts";
import type { Splice } from "../offline/diff.ts";
import { Knowledge, type Version } from "./knowledge.ts";
import { neededBy, skippedBy, typedIn } from "./needs.ts";
import { callFor, type Outcome } from "./pi-side.ts";
import type { Action, Step } from "./rebuild/script.ts";
import { shownByPi } from "./rebuild/shown.ts";
import { textOf } from "./recording.ts";
import type { Turn } from "./replay.ts";
import type { Exchange, Stage, ToolCall } from "./stage.ts";

/** The tools whose output ours take line numbers from. */
const WATCHED = ["bash", "grep"];

/** Another call for the same change, and the lines that it replaces. */
export interface Rewording {
  readonly call?: ToolCall;
  readonly splices?: readonly Splice[];
}

export type Reworder = (action: Action, version: Version, knowledge: Knowledge) => Promise<Rewording>;

export interface Incidents {
  /** Edits sent as places. */
  reworded: number;
  /** Calls that Pi took and we refused, each sent again in a further turn. */
  refused: number;
  /** Turns that read lines which Pi's `read` had shown, and ours had not. */
  followUps: number;
  /** Lines that Pi's `read` showed, and that ours then neither showed nor had in the context. */
  withheld: number;
  /** Turns that left a file with other bytes than Pi's. */
  wrong: number;
}

interface Use {
  readonly step: Step;
  readonly action: Action;
}

interface Planned extends Use {
  readonly call: ToolCall;
  /** The file as the call should leave it. */
  readonly version: Version;
}

export class OurSide {
  readonly incidents: Incidents = { reworded: 0, refused: 0, followUps: 0, withheld: 0, wrong: 0 };
  private readonly knowledge = new Knowledge();
  /** How the model last spelt each file's path. */
  private readonly paths = new Map<string, string>();
  private readonly stage: Stage;
  private readonly outcomes: ReadonlyMap<Action, Outcome>;
  private readonly reword: Reworder | undefined;

  constructor(stage: Stage, outcomes: ReadonlyMap<Action, Outcome>, reword?: Reworder) {
    this.stage = stage;
    this.outcomes = outcomes;
    this.reword = reword;
  }

  async play(steps: readonly Step[], context: ReadonlySet<string>): Promise<Turn> {
    const { stage, knowledge } = this;
    const uses = steps.flatMap((step) =>
      step.actions.flatMap((action) => (this.outcomes.has(action) ? { step, action } : [])),
    );
    const byFile = [...Map.groupBy(uses, ({ action }) => action.file).values()];
    // A follow-up read is in the context at once, and afterwards for as long as the step that it served.
    knowledge.context = new Set([...context, ...steps.map(({ result }) => result.id)]);
    for (const { file, before, args } of byFile.map((ofFile) => ofFile[0]!.action)) {
      stage.put(file, before);
      knowledge.advance(file, before);
      this.paths.set(file, args.path);
    }
    const before = await this.send(this.followUps(uses));
    if (before.size > 0) this.incidents.followUps++;

    const plans: Planned[] = [];
    for (const use of uses) {
      const plan = await this.plan(use);
      plans.push(...this.extraReads(use.step, plan.version, skippedBy(use.action, plan.version, knowledge)), plan);
    }
    const results = await this.send(plans, steps);
    const { after, landed } = await this.retry(results);
    if (landed) for (const ofFile of byFile) this.check(ofFile.map(({ action }) => action));

    const bySteps = [...Map.groupBy(results, ([{ step }]) => step)];
    return {
      before: [...before.values()],
      steps: new Map(bySteps.map(([step, ofStep]) => [step, ofStep.map(([, exchange]) => exchange)])),
      after,
    };
  }

  /** One reply. Those of `steps` that are watched go with it, in their recorded order. */
  private async send(
    plans: readonly Planned[],
    steps = [...new Set(plans.map(({ step }) => step))] as readonly Step[],
  ): Promise<Map<Planned, Exchange>> {
    const items = steps.flatMap<Planned | { call: ToolCall }>((step) =>
      WATCHED.includes(step.call.name)
        ? { call: this.stage.standIn(step.call, textOf(step.result.message)) }
        : plans.filter((plan) => plan.step === step),
    );
    const exchanges = items.length > 0 ? await this.stage.send(items.map(({ call }) => call)) : [];
    const results = new Map(plans.map((plan) => [plan, exchanges[items.indexOf(plan)]!]));
    for (const [plan, exchange] of results) this.takeIn(plan, exchange);
    return results;
  }

  /** Places go once more if the refusal offers their own tag. After that, the recorded call goes once. */
  private async retry(first: Map<Planned, Exchange>): Promise<{ after: Exchange[][]; landed: boolean }> {
    const refusedIn = (results: Map<Planned, Exchange>) =>
      [...results].filter(([{ action }, { isError }]) => isError && !action.failed);
    const after: Exchange[][] = [];
    let refused = refusedIn(first);
    this.incidents.refused += refused.length;
    for (let isLast = false; refused.length > 0 && !isLast; ) {
      const repeats = ({ args, text }: Exchange): boolean =>
        after.length === 0 && "tag" in args && text.includes(`#${args.tag}`);
      isLast = !refused.some(([, exchange]) => repeats(exchange));
      const results = await this.send(
        refused.map(([plan, exchange]) =>
          repeats(exchange) ? plan : { ...plan, call: callFor(plan.action, this.stage) },
        ),
      );
      after.push([...results.values()]);
      refused = refusedIn(results);
    }
    return { after, landed: refused.length === 0 };
  }

  /** The reads that a reply's edits need first, in a turn of their own. */
  private followUps(uses: readonly Use[]): Planned[] {
    const edits = uses.map(({ action }) => action).filter(({ tool }) => tool !== "read");
    const versions = edits.length > 0 ? this.knowledge.files() : [];
    return versions.flatMap((version) =>
      this.extraReads(uses[0]!.step, version, neededBy(edits, version, this.knowledge)),
    );
  }

  private extraReads(step: Step, version: Version, pages: readonly Range[]): Planned[] {
    const { file, text } = version;
    return pages.map((page) => {
      const args = { path: this.paths.get(file)!, offset: page[0], limit: lengthOf(page) };
      const action: Action = { tool: "read", args, file, before: text, failed: false };
      return { step, action, version, call: callFor(action, this.stage) };
    });
  }

  private async plan({ step, action }: Use): Promise<Planned> {
    const version = this.knowledge.advance(action.file, action.before);
    const recorded = callFor(action, this.stage);
    if (action.tool === "read" || action.failed) return { step, action, version, call: recorded };
    const { call, splices } = (await this.reword?.(action, version, this.knowledge)) ?? {};
    if (call) this.incidents.reworded++;
    const after = this.knowledge.advance(action.file, this.outcomes.get(action)!.after, splices);
    return { step, action, version: after, call: call ?? recorded };
  }

  private takeIn({ step, action, version }: Planned, { text, isError }: Exchange): void {
    const { knowledge } = this;
    const [entry, outcome] = [step.result.id, this.outcomes.get(action)];
    // A refusal may show lines under several tags, and the model needs none of them to go on.
    if (isError || action.failed) return;
    knowledge.see(entry, version, action, text);
    if (action.tool !== "read") knowledge.wrote(entry, action.file, typedIn(action));
    else if (outcome) {
      const shown = shownByPi(outcome.text, action.args.offset ?? 1);
      knowledge.piShowed(entry, action.file, shown);
      this.incidents.withheld += knowledge.lacks(version, [...shown.lines.keys()]).length;
    }
  }

  /** Ours may land an edit that Pi refused. It gets no credit: the recorded second try follows all the same. */
  private check(actions: readonly Action[]): void {
    const last = actions.at(-1)!;
    // An outside change between two calls of one reply is not played.
    const isChain = actions.every(
      (action, index) => index === 0 || action.before === this.outcomes.get(actions[index - 1]!)!.after,
    );
    if (!isChain || actions.some(({ failed }) => failed)) return;
    if (this.stage.get(last.file) !== this.outcomes.get(last)!.after) this.incidents.wrong++;
  }
}
