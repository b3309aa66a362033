import { count } from "../../core/messages/words.ts";
import { usersModel } from "../live/agent-dir.ts";
import { fixtureDigest } from "../live/fixture.ts";
import { FIXTURES, fixtureNamed } from "../live/fixtures/index.ts";
import { DIR_HELP, parseFlags, wholeNumber } from "../live/flags.ts";
import type { Settings } from "../live/format.ts";
import { interruptibly } from "../live/interruptibly.ts";
import { resolveModels } from "../live/models.ts";
import { renderReport, SCRIPTED } from "../live/report.ts";
import { carryOut, newRun, slotLine, warmUp } from "../live/run.ts";
import { schedule } from "../live/schedule.ts";
import { runFolder } from "../live/store.ts";

export const summary = "Compare these tools with Pi's own, on your models and at your expense";

const WARNING = `This is not a sandbox: the model's tools run as you, and can reach files outside its workspace.
Do not run it while Pi is in use with the same agent directory. If a trial renews a subscription login,
the new token is removed with the trial's copy, and you may have to /login again.`;

export const usage = `Usage: npm run bench -- live [OPTIONS]

  --model MODEL     As for pi --model; repeat for more (default: your Pi model).
                    scripted/solver needs no key, and measures nothing.
  --fixture NAME    Repeat for more (default: all)
  --trials N        Trials for each model, fixture and arm (default: 3)
  --quick           One trial of one fixture (default: ${FIXTURES[0]!.name})
  --seed N          Sets the order of the trials (default: 1)
  --timeout SECONDS Ends a trial that takes longer (default: 180)
  --max-calls N     Ends a trial that makes more tool calls (default: 20)
  --dry-run         Lists the trials; starts nothing and copies nothing
${DIR_HELP}

Fixtures: ${FIXTURES.map(({ name }) => name).join(", ")}

${WARNING}`;

const OPTIONS = {
  model: { type: "string", multiple: true },
  fixture: { type: "string", multiple: true },
  trials: { type: "string" },
  quick: { type: "boolean" },
  seed: { type: "string", default: "1" },
  timeout: { type: "string", default: "180" },
  "max-calls": { type: "string", default: "20" },
  "dry-run": { type: "boolean" },
} as const;

function announce(settings: Settings): void {
  const { models, fixtures, trials, timeout } = settings;
  console.error(
    `${count(schedule(settings).length, "trial")} of at most ${timeout} s: ${count(models.length, "model")}, ` +
      `${count(Object.keys(fixtures).length, "fixture")}, 2 arms, ${count(trials, "round")}.\n${WARNING}\n`,
  );
}

export default async function live(args: string[]): Promise<void> {
  const { values, home } = parseFlags(args, OPTIONS);
  const fixtures = values.fixture?.map(fixtureNamed) ?? (values.quick ? FIXTURES.slice(0, 1) : FIXTURES);
  if (values.quick && (values.trials || fixtures.length > 1)) {
    throw new Error("--quick is one trial of one fixture: it takes no --trials and at most one --fixture.");
  }
  const limits = {
    fixtures: Object.fromEntries(fixtures.map((fixture) => [fixture.name, fixtureDigest(fixture)])),
    trials: values.quick ? 1 : wholeNumber("trials", values.trials ?? "3", 1, 100),
    seed: wholeNumber("seed", values.seed, 0, 2 ** 32 - 1),
    timeout: wholeNumber("timeout", values.timeout, 1, 86_400),
    maxCalls: wholeNumber("max-calls", values["max-calls"], 1, 1_000),
  };
  const patterns = [...new Set(values.model ?? [usersModel()])];

  if (values["dry-run"]) {
    const settings = { models: patterns.map((pattern) => pattern ?? "(Pi's choice)"), ...limits };
    announce(settings);
    return console.log(schedule(settings).map(slotLine).join("\n"));
  }

  await interruptibly(async (signal) => {
    const run = newRun({ models: await resolveModels(patterns, signal), ...limits });
    const folder = runFolder(home, run.id);
    if (run.scripted) console.error(SCRIPTED);
    announce(run.settings);
    await warmUp(run.settings, signal);
    await carryOut(run, folder, signal);
    console.log(`\n${renderReport(run)}`);
    console.error(`Saved in ${folder}`);
    if (run.trials.every(({ end }) => end === "error")) throw new Error("Every trial ended in an error.");
  });
}
