import { existsSync, readdirSync, readFileSync, readlinkSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { expect, it, vi } from "vitest";
import { endIdleChildren } from "../../../core/isolation/pool.ts";
import { workplace } from "../../support/pi.ts";
import { folder, project, refusalOf } from "../../support/project.ts";

const WAIT = { timeout: 60_000 };
const BOUNDS = { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs: 60_000 };
const DECLARATION = { name: "x", api: 1, summary: "a test", match: { extensions: [".x"] } };

const CONFIG = `export default { plugins: [{ ...${JSON.stringify({ ...DECLARATION, bounds: BOUNDS })},
  project: (_, { isolate }) => isolate(new URL("./parse.ts", import.meta.url)) }] };`;

const SPIN = `import { writeFileSync } from "node:fs";
export default async (input) => {
  await input.file();
  writeFileSync(input.localPath + ".pid", String(process.pid));
  for (;;);
};`;

/** The parser is TypeScript under node_modules, as in an installed package. */
function isolating(source, bounds, checks) {
  const module = pathToFileURL(folder({ "node_modules/p/parse.ts": source }).path("node_modules/p/parse.ts"));
  const plugin = {
    ...DECLARATION,
    bounds: { ...BOUNDS, ...bounds },
    checks,
    project: (_, { isolate }) => isolate(module, { mark: "!" }),
  };
  return project({ "a.x": "content" }, { plugins: [plugin] });
}

const pidOf = (place) => vi.waitUntil(() => existsSync(place.path("a.x.pid")) && Number(place.get("a.x.pid")), WAIT);

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, a dead one lingers as a zombie.
    return !existsSync("/proc") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z");
  } catch {
    return false;
  }
}

const endOf = (pid) => vi.waitUntil(() => !isRunning(pid), WAIT);

it("gives the child its input and options, and ignores what it prints", async () => {
  const source = `export default async (input, { mark }: { mark: string }) => {
    console.log("noise"); console.error("noise");
    return { text: (await input.text()) + mark + (process.pid === ${process.pid}) };
  };`;
  expect(await isolating(source).read("a.x")).toBe("[a.x: x, read-only]\ncontent!false");
});

it.each([
  ["throws", 'throw new Error("damaged.");', "x: damaged."],
  [
    "throws from a callback",
    'setTimeout(() => { throw new Error("late."); }); await new Promise(() => {});',
    "x: late.",
  ],
  ["has no room to start", 'console.error("Error: ENOSPC"); process.exit(1);', `folder ${tmpdir()} is full`],
  ["exits", "process.exit(3);", "ended without an answer (exit 3)"],
  [
    "balloons",
    "const kept = []; for (;;) kept.push(Buffer.alloc(1 << 20, 1));",
    "over 400 MiB of memory (memoryBytes)",
  ],
])("reports a parser that %s", async (_, body, reason) => {
  const place = isolating(`export default async () => { ${body} };`, { memoryBytes: 400 << 20 });
  expect(await refusalOf(place.read("a.x"))).toContain(reason);
});

const PID = "export default async (input) => ({ text: [await input.text(), process.pid].join() });";
const answerOf = async (place, path = "a.x") => (await place.read(path)).split("\n")[1].split(",");

it("answers later reads from the same process, whatever their memory bound, and holds no file between them", async () => {
  await endIdleChildren();
  const [one, other] = [isolating(PID), isolating(PID, { memoryBytes: 2 ** 31 })];
  const [, pid] = await answerOf(one);
  other.put("a.x", "other");
  expect([await answerOf(other), await answerOf(one)]).toEqual([
    ["other", pid],
    ["content", pid],
  ]);
  if (!existsSync("/proc")) return;
  const held = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
  expect(held.filter((file) => file.endsWith("a.x"))).toEqual([]);
});

it("keeps the code of a refusal, and the process that threw it", async () => {
  const api = JSON.stringify(new URL("../../../core/api.ts", import.meta.url).href);
  const place = isolating(`import { Refusal } from ${api};
    export default () => { throw new Refusal("locked", String(process.pid)); };`);
  const causeOf = () => place.read("a.x").catch(({ cause }) => [cause.code, cause.message]);
  const first = await causeOf();
  expect(first).toEqual(["locked", expect.stringMatching(/^x: \d+ /)]);
  expect(await causeOf()).toEqual(first);
});

it("keeps one read's leftovers out of the next", async () => {
  const place = isolating(`let earlier;
    export default async (input) => {
      const stale = earlier && (await earlier.text().catch(() => "closed"));
      earlier = input;
      if (input.name === "late.x") process.once("message", () => { throw new Error("about late.x"); });
      return { text: [await input.text(), stale].join() };
    };`);
  place.put("late.x", "late");
  await place.read("a.x");
  expect(await answerOf(place, "late.x")).toEqual(["late", "closed"]);
  expect(await answerOf(place)).toEqual(["content", ""]);
});

it("refuses a file that is replaced before the child opens it", async () => {
  const place = isolating(PID, {}, { swap: () => renameSync(place.path("new.x"), place.path("a.x")) });
  place.put("new.x", "another");
  expect(await refusalOf(place.read("a.x"))).toContain("changed while it was read");
});

it("loads a parser anew after /reload, and lets Pi end while a child is idle", async () => {
  const place = workplace({ "a.x": "content" }, { "plugins.config.ts": CONFIG, "parse.ts": PID });
  const pi = await place.start();
  const [, pid] = (await pi.call("read", { path: "a.x" })).text.split("content,");
  await pi.command("/reload-now");
  await endOf(Number(pid));
  const [, next] = (await pi.call("read", { path: "a.x" })).text.split("content,");
  await pi.stop();
  await endOf(Number(next));
});

it("kills a parser that never yields, at its deadline", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const place = isolating(SPIN, { timeoutMs: 600_000 });
  const refusal = refusalOf(place.read("a.x"));
  const pid = await pidOf(place);
  vi.advanceTimersByTime(600_000).useRealTimers();
  expect(await refusal).toContain("600 s limit (timeoutMs)");
  await endOf(pid);
});

it("kills it on abort", async () => {
  const place = isolating(SPIN);
  const stop = new AbortController();
  const refusal = refusalOf(place.engine.read({ path: "a.x" }, stop.signal));
  const pid = await pidOf(place);
  stop.abort();
  expect(await refusal).toBe("Operation aborted");
  await endOf(pid);
});

it("shows progress, leaves Pi answering, and ends with a Pi that is killed", async () => {
  const place = workplace({ "a.x": "content" }, { "plugins.config.ts": CONFIG, "parse.ts": SPIN });
  const temp = folder();
  const pi = await place.start({ env: { TMPDIR: temp.cwd } });
  const message = JSON.stringify([{ tool: "read", args: { path: "a.x" } }]);
  const records = await pi.exchange({ type: "prompt", message }, (record) => record.type === "tool_execution_update");
  expect(records.at(-1).partialResult.content[0].text).toMatch(/^Reading… \d+ s$/);
  const pid = await pidOf(place);
  expect((await pi.send({ type: "get_state" })).isStreaming).toBe(true);

  const ours = () => readdirSync(temp.cwd).filter((name) => name.startsWith("pi-splice-"));
  expect(ours()).toHaveLength(1);
  pi.child.kill("SIGKILL");
  await endOf(pid);
  expect(ours()).toEqual([]);
});
