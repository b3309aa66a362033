import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { piCli } from "../support/scripted/rpc.ts";
import { PACKAGE_ROOT } from "../support/scripted/scripted-pi.ts";
import { userWithModel } from "./live-support.ts";

const manifest = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));

/** The package as npm lays it out: under node_modules, with no lock file and only its own dependencies. */
function install(me) {
  const root = me.path("node_modules/pi-splice");
  const filter = (path) =>
    !manifest.files.some((entry) => entry[0] === "!" && path === join(PACKAGE_ROOT, entry.slice(1)));
  for (const entry of ["package.json", ...manifest.files].filter((name) => existsSync(join(PACKAGE_ROOT, name)))) {
    cpSync(join(PACKAGE_ROOT, entry), join(root, entry), { recursive: true, filter });
  }
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(me.path(`node_modules/${name}`)), { recursive: true });
    symlinkSync(join(PACKAGE_ROOT, "node_modules", name), me.path(`node_modules/${name}`));
  }
  mkdirSync(me.path("bin"));
  const script = manifest.scripts.bench.split(" ").slice(1);
  const env = { PATH: [me.path("bin"), dirname(process.execPath)].join(delimiter), INIT_CWD: me.cwd };
  return { root, start: (...args) => me.start([...args, "--dir", "out"], { script, cwd: root, env, detached: true }) };
}

test("an installed copy runs the bench with the pi on PATH, and sets nothing up", async () => {
  const me = await userWithModel(() => []);
  const { root, start } = install(me);
  const quick = () => start("live", "--quick", "--model", "scripted/solver").ended;
  expect(await quick()).toMatchObject({ code: 1, stderr: expect.stringContaining("There is no pi on PATH.") });
  symlinkSync(piCli(), me.path("bin/pi"));
  const { code, stderr } = await quick();
  expect([code, stderr]).toEqual([0, expect.not.stringContaining("Warning")]);
  expect(me.run().trials.map(({ passed }) => passed)).toEqual([true, true]);
  for (const command of ["report", "publish", "verify"]) expect((await start(command).ended).code).toBe(0);
  expect([".node", "node_modules/.lock-digest"].filter((name) => existsSync(join(root, name)))).toEqual([]);
});

test("Ctrl-C through the launcher ends a Pi behind a wrapper script, and removes the credentials", async () => {
  let hungUp: Promise<unknown>;
  const me = await userWithModel(({ response }) => {
    hungUp = new Promise((resolve) => response.on("close", resolve));
    // A terminal signals the whole group.
    process.kill(-child.pid, "SIGINT");
  });
  const { start } = install(me);
  me.put("bin/pi", `#!/bin/sh\necho Starting Pi\nnode ${JSON.stringify(piCli())} "$@"\nexit $?\n`);
  chmodSync(me.path("bin/pi"), 0o755);
  const { child, ended } = start("live", "--quick");
  expect((await ended).code).toBe(130);
  await hungUp;
  expect([me.requests.length, me.trialFolders()]).toEqual([1, []]);
});

test("installing the package runs no script", () => {
  expect(Object.keys(manifest.scripts).filter((name) => /install|prepare|prepublish$/.test(name))).toEqual([]);
});
