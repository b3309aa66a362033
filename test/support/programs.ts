import { spawnSync } from "node:child_process";

/** Whether a program is installed. If not, says that its tests are skipped. */
export function has(program) {
  const found = spawnSync(program, ["--help"], { stdio: "ignore" }).error === undefined;
  if (!found) process.stderr.write(`${program} is not installed, so its tests are skipped.\n`);
  return found;
}
