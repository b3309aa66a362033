import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FIXTURES } from "../../bench/live/fixtures/index.ts";
import { readTree } from "../../bench/live/tree.ts";
import { KEY, MODEL, user, userWithModel } from "./live-support.ts";

const path = "src/retry.js";
const edit = (oldText, newText, file = path) => ["edit", { path: file, edits: [{ oldText, newText }] }];
const raise = edit("MAX_ATTEMPTS = 3", "MAX_ATTEMPTS = 5");
const notify = edit("lastError = error;", "lastError = error;\n      onRetry?.(error, attempt);");
const byArm = (run) => Object.fromEntries(run.trials.map((trial) => [trial.arm, trial]));
const everythingIn = (folder) => [...readTree(folder)].flat().join("\n");

test("both arms can solve every fixture, and the run is marked as scripted everywhere", async () => {
  const me = user();
  const { code, stdout, stderr } = await me.bench("live", "--model", "scripted/solver", "--trials", "1");
  expect(code, stderr).toBe(0);
  const run = me.run();
  expect(run).toMatchObject({ format: 2, scripted: true, complete: true });
  expect(run.trials.map(({ fixture, arm, passed }) => `${fixture} ${arm} ${passed}`).sort()).toEqual(
    FIXTURES.flatMap(({ name }) => [`${name} pi true`, `${name} splice true`]).sort(),
  );
  expect(stderr).toMatch(/not a sandbox.*while Pi is in use.*\[18\/18\] scripted\/solver \S+ \w+ \.\.\. passed/s);
  expect(stdout).toContain("SCRIPTED RUN");
  expect((await me.bench("publish")).code).toBe(0);
  expect(JSON.parse(me.get(`out/published/${run.id}/run.json`))).toMatchObject({ format: 2, scripted: true });
  expect(me.get(`out/published/${run.id}/report.md`)).toContain("SCRIPTED RUN");
  expect((await me.bench("verify")).stdout).toContain("The bundle agrees with its run.");
});

test("each trial gets private copies of the credentials, the user's model, and only its arm's tools", async () => {
  const places = [];
  const me = await userWithModel(
    ({ turn }) => {
      if (turn > 0) return [];
      const [agent, work, ...others] = me.trialFolders().map((name) => me.path(`tmp/${name}`));
      const copies = ["auth.json", "models.json", "models-store.json"].map((name) => lstatSync(join(agent, name)));
      places.push({
        agent,
        work,
        others,
        modes: [lstatSync(agent), ...copies].map(({ mode }) => mode.toString(8)),
        links: copies.map(({ nlink }) => nlink),
        settings: JSON.parse(readFileSync(join(agent, "settings.json"), "utf8")),
      });
      return [raise, notify];
    },
    { betterReadEdit: { avoidModels: ["**"] }, defaultTools: ["bash"] },
  );
  renameSync(me.path(".pi/agent/auth.json"), me.path("vault.json"));
  symlinkSync(me.path("vault.json"), me.path(".pi/agent/auth.json"));

  const { code, stdout, stderr } = await me.bench("live", "--quick");
  expect(code, stderr).toBe(0);
  expect(places).toHaveLength(2);
  for (const place of places) {
    expect(place).toMatchObject({ modes: ["40700", "100600", "100600", "100600"], links: [1, 1, 1], others: [] });
    expect(place.settings).toEqual({ cacheWarming: "off", betterReadEdit: { avoidModels: [] } });
  }
  expect(new Set(places.flatMap(({ agent, work }) => [agent, work])).size).toBe(4);
  expect(new Set(me.requests.map(({ tools, authorization }) => `${tools} ${authorization}`))).toEqual(
    new Set([`edit,read Bearer ${KEY}`]),
  );
  expect(new Set(me.requests.map(({ arm }) => arm))).toEqual(new Set(["splice", "pi"]));
  for (const total of me.run().totals) {
    expect(total).toMatchObject({ model: MODEL, trials: 1, passed: 1, calls: 2, input: 200, output: 14 });
  }
  expect(me.trialFolders()).toEqual([]);
  expect(stdout + stderr + everythingIn(me.path("out"))).not.toContain(KEY);
  expect(readdirSync(me.path(".pi/agent"))).toHaveLength(4);
  for (const [name, content] of Object.entries(me.files)) expect(me.get(name)).toBe(content);
});

test("an arm that damages another file fails, and one that hangs times out though its bytes are right", async () => {
  const me = await userWithModel(({ arm, turn }) =>
    arm === "pi"
      ? [[edit("no such text", "x")], [raise, notify, edit("# retry", "# Retry", "README.md")], []][turn]
      : [[raise, notify]][turn],
  );
  const { code, stdout, stderr } = await me.bench("live", "--quick", "--timeout", "8");
  expect(code, stderr).toBe(0);
  const { pi, splice } = byArm(me.run());
  expect(pi).toMatchObject({ end: "finished", passed: false, firstEditAccepted: false });
  expect(pi.calls.map(({ outcome }) => outcome)).toEqual(["error", "ok", "ok", "ok"]);
  expect(splice).toMatchObject({ end: "timeout", passed: false, firstEditAccepted: true });
  expect(splice.files[path]).toBe(pi.files[path]);
  expect(stderr).toMatch(/wrong bytes in [\d.]+ s: README.md\n/);
  expect(stdout).toContain("| Pi | 0/1 | 0/1 | 1/4 | 300 |");
  expect(stdout).toContain("| two-splices | pi-splice | timed out |");
  expect(me.trialFolders()).toEqual([]);
  expect((await me.bench("verify")).code).toBe(0);
});

test("a model that loops is stopped, and a provider's error is shown but not stored", async () => {
  const quoted = `sk-${"dummy0".repeat(4)}`;
  const me = await userWithModel(({ arm, response }) => {
    if (arm === "splice") return [["read", { path }]];
    response.writeHead(401).end(JSON.stringify({ error: { message: `Wrong key ${quoted}` } }));
  });
  const { stderr } = await me.bench("live", "--quick", "--max-calls", "2");
  const { pi, splice } = byArm(me.run());
  expect([splice.end, splice.calls.length, pi.end]).toEqual(["call-limit", 3, "error"]);
  expect(stderr).toContain("Wrong key [hidden]");
  expect(everythingIn(me.path("out"))).not.toContain("Wrong key");
  expect(me.trialFolders()).toEqual([]);
  expect((await me.bench("verify")).code).toBe(0);
});

test("the outside change comes after the read, or before a blind edit", async () => {
  const file = "server/limits.go";
  const [read, change] = [["read", { path: file }], edit("= 600", "= 900", file)];
  const me = await userWithModel(
    ({ arm, turn }) => (arm === "pi" ? [[change]] : [[read], [read], [change]])[turn] ?? [],
  );
  await me.bench("live", "--quick", "--fixture", "changed-mid-task");
  const { messages } = me.requests.findLast(({ arm }) => arm === "splice");
  const [first, second] = messages.filter(({ role }) => role === "tool");
  expect([first, second].map(({ content }) => content.includes("CrawlerLimits"))).toEqual([false, true]);
  expect(me.run().trials.map(({ passed }) => passed)).toEqual([true, true]);
});

test.for([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s removes the credentials, ends Pi and keeps the finished trials", async ([signal, status]) => {
  let hungUp: Promise<unknown>;
  const me = await userWithModel(({ response }) => {
    if (me.requests.length === 1) return [];
    hungUp = new Promise((resolve) => response.on("close", resolve));
    child.kill(signal);
  });
  const { child, ended } = me.start(["live", "--dir", "out"]);
  const { code, stderr } = await ended;
  await hungUp;
  expect([code, me.trialFolders()]).toEqual([status, []]);
  expect(stderr).toContain("Interrupted. The trials so far are in");
  expect(me.run()).toMatchObject({ complete: false, trials: [{ end: "finished" }] });
  expect((await me.bench("report")).stdout).toContain("INCOMPLETE: the run stopped after 1 trial.");
  expect((await me.bench("verify")).code).toBe(0);
});

test("a model that Pi cannot use stops the run before any request", async () => {
  const me = await userWithModel(() => []);
  for (const model of ["nowhere/nothing", "scripted-http/misspelt"]) {
    const { code, stderr } = await me.bench("live", "--model", MODEL, "--model", model);
    expect([code, stderr]).toEqual([1, expect.stringContaining(`Cannot use ${model}: `)]);
  }
  expect([me.requests, me.trialFolders(), existsSync(me.path("out"))]).toEqual([[], [], false]);
});

test("a copy that fails halfway leaves no credentials", async () => {
  const me = user({ ".pi/agent/auth.json": "{}" });
  mkdirSync(me.path(".pi/agent/models.json"));
  const { code, stderr } = await me.bench("live", "--model", "scripted/solver");
  expect([code, stderr, me.trialFolders()]).toEqual([1, expect.stringContaining("models.json"), []]);
});

test.for(["auth.json", "models.json", "settings.json"])("a damaged %s is not quoted", async (name) => {
  const me = user({ [`.pi/agent/${name}`]: '{"key": hunter2}' });
  const { stdout, stderr } = await me.bench("live", "--model", MODEL);
  expect(stdout + stderr).toContain(`Cannot use ${MODEL}`);
  expect(stdout + stderr).not.toContain("hunter2");
});
