// Systems with no /proc. The stand-ins are a /proc that cannot be read, and a `powershell` that gives a fixed answer.
import { spawn } from "node:child_process";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { has } from "../support/programs.ts";
import { folder } from "../support/project.ts";
import { failure } from "./steps.ts";

/** Whether a lock, posted 5 s ago by a Pi that began at `began` and had the pid of a process that runs now, stands. */
async function withoutProc() {
  const { readFileSync } = fs;
  fs.readFileSync = (path, ...rest) => {
    if (String(path).startsWith("/proc/")) throw failure("ENOENT");
    return readFileSync(path, ...rest);
  };
  syncBuiltinESMExports();
  vi.resetModules();
  const { activeName, isAlive, parseActive } = await import("../../core/files/log/owner.ts");
  const child = spawn("sleep", ["60"]);
  onTestFinished(() => {
    child.kill();
    fs.readFileSync = readFileSync;
    syncBuiltinESMExports();
  });
  const [own] = parseActive([activeName("lock")]);
  const stands = (birth) => isAlive({ ...own, time: Date.now() - 5000, pid: child.pid, birth });
  return { stands, ownStands: () => isAlive({ ...own, time: own.time - 5000 }) };
}

test.skipIf(!has("ps"))("ps tells a lock's holder from a later process with its pid", async () => {
  const { stands, ownStands } = await withoutProc();
  expect([ownStands(), stands(`t${Date.now()}`), stands(`t${Date.now() - 60_000}`)]).toEqual([true, true, false]);
  // The last release put no birth in the name.
  expect(stands("")).toBe(false);
});

test.each([
  ["R Tue, 02 Jan 2024 10:00:00 GMT", [true, false]],
  ["Get-Process : Access is denied.", [true, true]],
])("on Windows, the answer %j decides, and no answer takes no lock away", async (answer, expected) => {
  const bin = folder({ powershell: `#!/bin/sh\nprintf '%s\\r\\n' '${answer}'\n` });
  fs.chmodSync(bin.path("powershell"), 0o755);
  const { stands } = await withoutProc();
  vi.stubEnv("PATH", bin.cwd);
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const birthAt = (time) => `t${Date.parse(`2024-01-02T${time}Z`)}`;
  expect([stands(birthAt("10:00:00.400")), stands(birthAt("09:59:00"))]).toEqual(expected);
});
