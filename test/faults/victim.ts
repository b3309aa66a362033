// A process that rewrites files and prints the outcome, for faults that a test must not bring on its own process.
import { rewrite } from "./rewriter.ts";
import { stepping } from "./steps.ts";

const { cwd, contents, user, killAt } = JSON.parse(process.argv[2]);
if (user) {
  process.setgroups([]);
  process.setgid(user);
  process.setuid(user);
}
const kill = (_, index) => index === killAt && process.kill(process.pid, "SIGKILL");
const task = () => rewrite(cwd, contents);
process.stdout.write(await (killAt === undefined ? task() : stepping(kill, task)));
