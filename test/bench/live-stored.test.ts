import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit } from "../../bench/live/audit.ts";
import { expectedFiles, fixtureDigest } from "../../bench/live/fixture.ts";
import { FIXTURES } from "../../bench/live/fixtures/index.ts";
import { renderReport } from "../../bench/live/report.ts";
import { publicNames } from "../../bench/live/sanitize.ts";
import { schedule } from "../../bench/live/schedule.ts";
import { score, totalsOf } from "../../bench/live/score.ts";
import { load, save, workspacePath } from "../../bench/live/store.ts";
import { digestsOf, readTree, writeTree } from "../../bench/live/tree.ts";
import { KEY, user, userWithModel } from "./live-support.ts";

const [fixture] = FIXTURES;
const id = "20260102T030405Z-abcd";
const source = "src/retry.js";

/** Two rounds, of which the last trial changes nothing and so fails. */
function stored() {
  const me = user();
  const folder = me.path(`out/runs/${id}`);
  const fixtures = { [fixture.name]: fixtureDigest(fixture) };
  const settings = { models: ["scripted/main"], fixtures, trials: 2, seed: 1, timeout: 9, maxCalls: 5 };
  const trials = schedule(settings).map((slot, index) => {
    const workspace = join(folder, workspacePath(index));
    writeTree(workspace, Object.entries(index === 3 ? fixture.files : expectedFiles(fixture)));
    const output = [10, 40, 40, 1][index];
    const observed = {
      ...slot,
      end: "finished",
      ms: 1500,
      replies: [{ input: 60, output, cacheRead: 30, cacheWrite: 10, dollars: 0.1 }],
      calls: [{ tool: "edit", outcome: index === 3 ? "error" : "ok", args: "{}", error: "" }],
      files: digestsOf(readTree(workspace)),
    };
    return { ...observed, ...score(fixture, observed) };
  });
  const versions = { splice: "0.1.0", pi: "1.10.0", node: "24.0.0" };
  const totals = totalsOf(settings.models, trials);
  save(folder, { format: 2, kind: "run", id, scripted: true, complete: true, versions, settings, totals, trials });
  return { ...me, folder, bundle: me.path(`out/published/${id}`) };
}

/** Changes a run as a careful forger would: with a fresh report and fresh checksums. */
function forge(folder, change) {
  const run = load(folder);
  change(run, folder);
  save(folder, run);
}

const retotal = (run) => Object.assign(run, { totals: totalsOf(run.settings.models, run.trials) });

test("the bill prices each request's new, resent and written tokens, whatever the cache did", async () => {
  const { bench, folder } = stored();
  const reply = (input, cacheRead, output) => ({ input, output, cacheRead, cacheWrite: 0, dollars: 0 });
  forge(folder, (run) => {
    for (const trial of run.trials) trial.replies = [reply(100, 0, 10), reply(0, 0, 0), reply(180, 0, 20)];
    for (const trial of run.trials) if (trial.arm === "splice") trial.replies = [reply(20, 80, 10), reply(20, 100, 0)];
  });
  const { stdout } = await bench("report", id);
  expect(stdout).toMatch(/\| \*\*All\*\* \| pi-splice .* \| 210 \|\n.* \| Pi .* \| 385 \|\n/);
  expect(stdout).toContain("Its bill was 0.55x Pi's.");
});

test("report rebuilds the report, comparing costs only where both arms passed", async () => {
  const { bench, folder } = stored();
  rmSync(join(folder, "report.md"));
  const { stdout } = await bench("report", id);
  expect(stdout).toContain("| **All** | pi-splice | 1/2 | 1/2 | 1/2 | 100 | 30 | 6 | 0.1000 | 1.5 | 153 |");
  expect(stdout).toContain("On the 1 task that both arms passed, pi-splice took 1.00x Pi's input tokens, 0.25x its");
  expect(readFileSync(join(folder, "report.md"), "utf8")).toBe(stdout);
  expect([...audit(folder)]).toEqual([]);
});

test("a real model's report has no scripted mark, and its name stays text", () => {
  const run = load(stored().folder);
  const report = renderReport({ ...run, scripted: false, settings: { ...run.settings, models: ["a/<b>|\x1b"] } });
  expect(report).toContain("## a/\\<b\\>\\| \n");
  expect(report).not.toMatch(/scripted/i);
});

describe("verify finds", () => {
  test.for([
    ["a changed file", (folder) => appendFileSync(join(folder, "report.md"), "x"), "does not match its checksum"],
    ["an added file", (folder) => writeFileSync(join(folder, "notes"), "x"), "notes has no checksum"],
    ["a lost file", (folder) => rmSync(join(folder, "workspaces/1/README.md")), "workspaces/1/README.md is missing"],
    ["lost checksums", (folder) => rmSync(join(folder, "SHA256SUMS")), "SHA256SUMS is missing"],
    ["a reworded report", (folder) => writeFileSync(join(folder, "report.md"), "x"), "is not the report of run.json"],
  ])("%s", ([, tamper, fault]) => {
    const { folder } = stored();
    tamper(folder);
    expect([...audit(folder)].join("\n")).toContain(fault);
  });

  const relabel = (run) => {
    Object.assign(run.trials[3], { passed: true, files: run.trials[0].files });
    retotal(run);
  };
  test.for([
    ["a changed workspace", (_, at) => appendFileSync(join(at, "workspaces/1", source), "\n"), "trial 1: recorded as"],
    ["an extra file", (_, at) => writeFileSync(join(at, "workspaces/2/x"), ""), "trial 2: recorded as passed"],
    ["a failure relabelled, digests and totals too", relabel, "trial 4: recorded as passed, but it fails"],
    ["a first edit relabelled", (run) => Object.assign(run.trials[3], { firstEditAccepted: true }), "first edit"],
    ["a changed total", (run) => run.totals[0].output--, "the total of output is 11, not 10"],
    ["a dropped total", (run) => run.totals.pop(), "not one for each model and arm"],
    ["a dropped trial", (run) => run.trials.pop() && retotal(run), "3 trials are stored, and 4 were planned"],
    ["swapped arms", (run) => Object.assign(run.trials[3], { arm: "pi" }) && retotal(run), "not those that the"],
    ["a lost scripted mark", (run) => Object.assign(run, { scripted: false }), "scripted mark"],
    ["too many calls", (run) => Object.assign(run.settings, { maxCalls: 0 }), "does not fit the call limit"],
    ["an unknown key", (run) => Object.assign(run, { note: "x" }), "not as the bench writes it"],
    ["another fixture", (run) => Object.assign(run.settings.fixtures, { crlf: "0".repeat(64) }), "crlf: not this"],
  ])("%s, under fresh checksums", ([, change, fault]) => {
    const { folder } = stored();
    forge(folder, change);
    expect([...audit(folder)].join("\n")).toContain(fault);
  });

  test("a bundle that holds together, but is not its run's", async () => {
    const { bench, bundle } = stored();
    await bench("publish");
    forge(bundle, (run) => run.trials[0].replies[0].output-- && retotal(run));
    for (const name of [id, bundle]) {
      expect(await bench("verify", name)).toMatchObject({
        code: 1,
        stderr: "The bundle does not agree with its run.\n",
      });
    }
  });

  test("a damaged bundle beside a run that is named by its folder", async () => {
    const { start, bundle, folder } = stored();
    await start(["publish", folder]).ended;
    appendFileSync(join(bundle, "report.md"), "x");
    expect(await start(["verify", folder]).ended).toMatchObject({ code: 1, stderr: expect.stringContaining(bundle) });
  });

  test.for([
    ["another id", (run) => Object.assign(run, { id: id.replace("abcd", "0000") }), "not named by its id"],
    ["a model's text", (run) => Object.assign(run.trials[0].calls[0], { args: "{}" }), "not sanitized"],
    ["a model's file name", (run) => Object.assign(run.trials[3].files, { x: "0".repeat(64) }), "not sanitized"],
  ])("a bundle with %s", async ([, change, fault]) => {
    const { bench, bundle } = stored();
    await bench("publish");
    forge(bundle, change);
    expect(await bench("verify", bundle)).toMatchObject({ code: 1, stderr: expect.stringContaining(fault) });
  });

  test("a false score in a bundle that comes alone", async () => {
    const { bench, bundle, folder, path } = stored();
    await bench("publish");
    cpSync(bundle, path("download"), { recursive: true });
    for (const gone of [folder, bundle]) rmSync(gone, { recursive: true });
    expect(await bench("verify", "download")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("no run here"),
    });
    forge(path("download"), (run) => Object.assign(run.trials[3], { passed: true }) && retotal(run));
    expect(await bench("verify", "download")).toMatchObject({ code: 1, stderr: expect.stringContaining("trial 4") });
  });
});

test("publish refuses a run that does not verify", async () => {
  const { bench, folder } = stored();
  forge(folder, (run) => run.totals[0].passed++);
  expect(await bench("publish")).toMatchObject({ code: 1, stderr: expect.stringContaining("does not verify") });
});

test.for(["report", "publish", "verify"])("%s names an unknown format, and a damaged file", async (command) => {
  const { bench, folder, put } = stored();
  const run = load(folder);
  for (const [raw, message] of [
    [{ ...run, format: 3 }, "it has format version 3, and this pi-splice reads only versions 1 and 2."],
    [{ ...run, trials: [{}] }, "run.trials[0].model must be text."],
  ]) {
    put(`out/runs/${id}/run.json`, JSON.stringify(raw));
    expect(await bench(command)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
});

test("model names that are paths or accounts are withheld", () => {
  const models = [
    "llama//srv/models/a",
    "llama/C:\\a",
    "openai/ft:base:team",
    "bedrock/arn:aws:1",
    "host/accounts/team/models/a",
    "vertex/projects/1/endpoints/2",
    "host/team@example.com/a",
    "local/team/a.safetensors",
    "192.0.2.1:8080/a",
  ];
  const common = ["router/maker/a:high", "fireworks/accounts/fireworks/models/a", "vertex/a@20260101"];
  expect(publicNames({ settings: { models: [...models, ...common] } })).toEqual([
    ...models.map((_, index) => `private/model-${index + 1}`),
    ...common,
  ]);
});

test("a bundle holds no path, secret or user name, even when the model spreads them", async () => {
  const me = await userWithModel(({ turn }) => {
    const leak = `${KEY} ${me.cwd} dummyuser`;
    const calls = [
      ["read", { path: me.path("missing") }],
      ["edit", { path: source, edits: [{ oldText: "let lastError;", newText: leak }] }],
      [KEY, {}],
    ];
    return turn ? [] : calls;
  });
  await me.bench("live", "--quick", "--model", "scripted-http/dummyuser-tuned");
  expect((await me.bench("publish")).stdout).toContain("so it is called scripted/model-1.");
  const [run, bundle] = ["runs", "published"].map((name) => [...readTree(me.path(`out/${name}`))].flat().join("\n"));
  for (const leak of [KEY, me.cwd, "dummyuser"]) {
    expect(run).toContain(leak);
    expect(bundle).not.toContain(leak);
  }
  expect(await me.bench("verify")).toMatchObject({ code: 0, stdout: expect.stringContaining("agrees with its run") });
});
