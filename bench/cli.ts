// `npm run bench -- COMMAND`. Each file in commands/ is one, with a `summary` and a default export that runs it.
import { readdirSync } from "node:fs";
import { messageOf, printable } from "../core/messages/words.ts";

interface Command {
  readonly summary: string;
  /** The answer to `--help`. A command that has none answers for itself. */
  readonly usage?: string;
  default(args: string[]): Promise<void>;
}

const names = readdirSync(new URL("./commands", import.meta.url)).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
const load = (name: string): Promise<Command> => import(`./commands/${name}.ts`);

async function overview(): Promise<string> {
  const lines = ["Usage: npm run bench -- COMMAND [--help]\n"];
  for (const name of names) {
    const summary = await load(name).then(({ summary }) => summary, messageOf);
    lines.push(`  ${name.padEnd(15)}${summary}`);
  }
  return lines.join("\n");
}

async function run(name: string, args: string[]): Promise<void> {
  const command = await load(name);
  if (command.usage && args.includes("--help")) console.log(command.usage);
  else await command.default(args);
}

const [name = "--help", ...args] = process.argv.slice(2).map((arg) => (arg === "-h" ? "--help" : arg));

if (names.includes(name)) {
  await run(name, args).catch((error) => {
    console.error(printable(messageOf(error)));
    process.exitCode ||= 1;
  });
} else if (name === "--help" || name === "help") {
  console.log(await overview());
} else {
  console.error(`There is no command "${printable(name)}".\n${await overview()}`);
  process.exitCode = 2;
}
