import { parseArgs } from "node:util";
import { converse, KINDS } from "../../test/support/naive/kinds.ts";
import { share, Tally } from "../../test/support/naive/tally.ts";

export const summary = "Random conversations, each step checked against a naive model";

const USAGE = `Usage: npm run bench -- soak [--operations 100000] [--seed 1] [--kind ${Object.keys(KINDS).join("|")}]
Conversations take the seeds from --seed upward. Without --kind, the seed picks it.
To replay one, give its seed and --operations 1.`;

/** Conversations at once. Each spends most of its time waiting for the file system. */
const AT_ONCE = 32;

export default async function soak(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      operations: { type: "string", default: "100000" },
      seed: { type: "string", default: "1" },
      kind: { type: "string" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  const [operations, first] = [Number(values.operations), Number(values.seed)];
  if (!(operations >= 1) || !Number.isInteger(first) || (values.kind && !(values.kind in KINDS)))
    throw new Error(USAGE);

  const tally = new Tally();
  let seed = first;
  let faults = 0;
  const play = async (): Promise<void> => {
    while (tally.total < operations) {
      await converse(seed++, tally, values.kind as keyof typeof KINDS).catch((error: Error) => {
        // The whole conversation is printed only for the first.
        console.error(faults++ === 0 ? error.message : error.message.slice(error.message.lastIndexOf("\nSeed ") + 1));
      });
    }
  };
  const progress = setInterval(() => console.error(`${tally.total} operations`), 30_000);
  await Promise.all(Array.from({ length: Math.min(AT_ONCE, operations) }, play));
  clearInterval(progress);

  console.log(`${tally.total} operations, seeds ${first} to ${seed - 1}, ${process.uptime().toFixed(0)} s`);
  for (const [name, amount] of Object.entries(tally.operations).sort()) console.log(`  ${name}: ${amount}`);
  console.log(`${tally.writes} writes and ${tally.refusals} refusals`);
  console.log(`Conversations that the naive model disputes: ${faults}`);
  if (faults > 0) process.exitCode = 1;
  console.log("Safe splices refused, by what lay between the tag and the file:");
  for (const [route, { sent, refused }] of tally.safe) console.log(`  ${route}: ${share(refused, sent)}`);
  console.log(
    `Splices across an outside change that its bytes misled onto a look-alike: ${share(tally.lookalikes, tally.recovered)}`,
  );
  console.log("Safe calls with places refused, by where their numbers came from:");
  for (const row of tally.refusalRows()) console.log(`  ${row}`);
  console.log(`Calls with places that the bytes misled onto a look-alike: ${tally.misled}`);
  console.log(`Reads with lines left out, all rebuilt: ${tally.abridged}`);
  console.log(`Calls resent as their refusal advised: ${tally.resent}`);
}
