import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { user } from "./live-support.ts";

const commands = readdirSync(new URL("../../bench/commands", import.meta.url)).map((file) => file.slice(0, -3));

test("the CLI lists its commands, and refuses others", async () => {
  const { start } = user();
  const help = await start(["--help"]).ended;
  expect(help.code).toBe(0);
  for (const command of commands) expect(help.stdout).toMatch(new RegExp(`^  ${command} +\\S`, "m"));
  expect(await start(["lvie"]).ended).toMatchObject({ code: 2, stderr: expect.stringContaining('no command "lvie"') });
});

test.for(commands)("%s has help", async (command) => {
  const { code, stdout } = await user().start([command, "--help"]).ended;
  expect([code, stdout]).toEqual([0, expect.stringMatching(/\w+ \w+/)]);
});

test.for([
  ["live --trails 2", "Unknown option '--trails'. See --help."],
  ["live --model", "argument missing"],
  ["live --model=", "'--model' is empty"],
  ["live crlf", "Unexpected argument 'crlf'"],
  ["live --fixture clrf", 'There is no fixture "clrf". Choose from two-splices,'],
  ["live --trials 0", '--trials takes a whole number from 1 to 100, not "0".'],
  ["live --seed 1.5", "--seed takes a whole number"],
  ["live --timeout 30s", "--timeout takes a whole number"],
  ["live --max-calls=-1", "--max-calls takes a whole number"],
  ["live --quick --trials 2", "--quick is one trial"],
  ["report", "There is no run in"],
  ["publish nothing", '"nothing" is neither a folder'],
  ["verify one two", "Unexpected argument 'two'"],
])("%s is refused", async ([line, message]) => {
  const [command, ...args] = line.split(" ");
  const { code, stderr } = await user().start([command, "--dir", "out", ...args]).ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
});

test("a dry run lists the trials in the seed's order, with the user's model, and touches nothing", async () => {
  const me = user({ ".pi/agent/settings.json": '\uFEFF{"defaultProvider":"scripted","defaultModel":"mine"}' });
  const plan = async (...args) => (await me.bench("live", "--dry-run", ...args)).stdout.trim().split("\n");
  const first = await plan("--seed", "5");
  expect(first).toHaveLength(54);
  expect(first[0]).toMatch(/^\[1\/54\] scripted\/mine /);
  expect(await plan("--seed", "5")).toEqual(first);
  expect(await plan("--seed", "7")).not.toEqual(first);
  expect(await plan("--model", "a/b", "--model", "c/d", "--fixture", "crlf", "--fixture", "escapes")).toHaveLength(24);
  const arms = (await plan("--fixture", "crlf", "--trials", "2")).map((line) => line.split(" ").at(-1));
  expect(arms).toEqual(["splice", "pi", "pi", "splice"]);
  expect([existsSync(me.path("out")), me.trialFolders()]).toEqual([false, []]);
});
