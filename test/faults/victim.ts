// A process that rewrites files and prints the outcome, for faults that a test must not bring on its own process.
import { converse } from "./rewriter.ts";
import { stepping } from "./steps.ts";

const { root, contents, user, signal = "SIGKILL", at } = JSON.parse(process.argv[2]);
if (user) {
  process.setgroups([]);
  process.setgid(user);
  process.setuid(user);
}
const conversation = converse(root);
const task = async () => (await (contents ? conversation.rewrite(contents) : conversation.start())) ?? "";
const stop = ({ index }) => index === at && process.kill(process.pid, signal);
process.stdout.write(await (at === undefined ? task() : stepping(root, stop, task)));
