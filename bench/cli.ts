// `npm run bench -- COMMAND`. Each file in commands/ is one, with a `summary` and a default export that runs it.
import { readdirSync } from "node:fs";
import { messageOf } from "../core/text/words.ts";

interface Command {
  readonly summary: string;
  default(args: string[]): Promise<void>;
}

const names = readdirSync(new URL("./commands", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const load = (name: string): Promise<Command> => import(`./commands/${name}.ts`);
const [name = "--help", ...args] = process.argv.slice(2);

if (names.includes(name)) {
  await (await load(name)).default(args).catch((error) => {
    console.error(messageOf(error));
    process.exitCode = 1;
  });
} else {
  console.log("Usage: npm run bench -- COMMAND [--help]\n");
  for (const command of names) console.log(`  ${command.padEnd(12)}${(await load(command)).summary}`);
  process.exitCode = name === "--help" ? 0 : 2;
}
