import { parseArgs } from "node:util";
import { converse } from "../proof/conversation.ts";
import { Tally } from "../proof/tally.ts";

export const summary = "random conversations, each step checked against a naive model";

const USAGE = `Usage: npm run bench -- soak [--operations 100000] [--seed 1]
Conversations take the seeds from --seed upward. To replay one, give its seed and --operations 1.`;

/** Conversations at once. Each spends most of its time waiting for the file system. */
const AT_ONCE = 32;

export default async function soak(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      operations: { type: "string", default: "100000" },
      seed: { type: "string", default: "1" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  const [operations, first] = [Number(values.operations), Number(values.seed)];
  if (!(operations >= 1) || !Number.isInteger(first)) throw new Error(USAGE);

  const tally = new Tally();
  let seed = first;
  const faults: Error[] = [];
  const play = async (): Promise<void> => {
    while (tally.total < operations && faults.length === 0) {
      await converse(seed++, tally).catch((error) => faults.push(error));
    }
  };
  const progress = setInterval(() => console.error(`${tally.total} operations`), 30_000);
  await Promise.all(Array.from({ length: Math.min(AT_ONCE, operations) }, play));
  clearInterval(progress);
  if (faults[0]) throw faults[0];

  const share = (part: number, whole: number): string =>
    `${part} of ${whole} (${((100 * part) / Math.max(1, whole)).toFixed(2)}%)`;
  console.log(`${tally.total} operations, seeds ${first} to ${seed - 1}, ${process.uptime().toFixed(0)} s`);
  for (const [name, amount] of Object.entries(tally.operations).sort()) console.log(`  ${name}: ${amount}`);
  console.log(`${tally.writes} writes and ${tally.refusals} refusals, all as the naive model allows`);
  console.log("Safe tagged edits refused, by what lay between the tag and the file:");
  for (const [route, { sent, refused }] of Object.entries(tally.safe))
    console.log(`  ${route}: ${share(refused, sent)}`);
  console.log(
    `Landings across a misleading outside change that hit a look-alike: ${share(tally.lookalikes, tally.recovered)}`,
  );
}
