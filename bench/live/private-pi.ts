import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PiProcess } from "../../test/support/scripted/rpc.ts";
import { PACKAGE_ROOT } from "../../test/support/scripted/scripted-pi.ts";
import { furnish } from "./agent-dir.ts";
import type { Fixture } from "./fixture.ts";
import type { Arm } from "./format.ts";
import { writeTree } from "./tree.ts";

const START_MS = 120_000;
export const SOLVER = "scripted/solver";
const BARE = ["--no-session", "--no-extensions", "--no-skills", "--no-prompt-templates", "--no-context-files"];

export interface Stage {
  /** With none, Pi chooses. */
  readonly model: string | undefined;
  readonly arm: Arm;
  readonly fixture: Fixture;
}

function argumentsFor({ model, arm }: Stage): string[] {
  const extensions = [
    join(PACKAGE_ROOT, "bench/live/in-trial.ts"),
    ...(model === SOLVER ? [join(PACKAGE_ROOT, "bench/live/solver.ts")] : []),
    ...(arm === "splice" ? [PACKAGE_ROOT] : []),
  ];
  // With `bash` or `write`, a model could get round the tools that are being measured.
  return [
    ...[...BARE, "--no-approve", "--offline", "--tools", "read,edit"],
    ...extensions.flatMap((path) => ["-e", path]),
    ...(model ? ["--model", model] : []),
  ];
}

/** Lends a started Pi in a new workspace. It and its copy of the credentials are gone afterwards, whatever happens. */
export async function withPrivatePi<Result>(
  stage: Stage,
  signal: AbortSignal,
  use: (pi: PiProcess, workspace: string) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  // mkdtemp gives mode 0700.
  const [agentDir, cwd] = ["agent", "work"].map((name) => mkdtempSync(join(tmpdir(), `bench-${name}-`))) as [
    string,
    string,
  ];
  let pi: PiProcess | undefined;
  const kill = (): Promise<void> | undefined => pi?.kill();
  const clear = (): void => {
    void kill();
    for (const folder of [agentDir, cwd]) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const slowStart = setTimeout(kill, START_MS);
  // An uncaught error skips `finally`.
  process.on("exit", clear);
  signal.addEventListener("abort", kill);
  try {
    furnish(agentDir);
    writeTree(cwd, Object.entries(stage.fixture.files));
    const env = { ...process.env, PI_CODING_AGENT_DIR: agentDir, BENCH_FIXTURE: stage.fixture.name };
    pi = new PiProcess(argumentsFor(stage), { cwd, env, detached: process.platform !== "win32" });
    await pi.send({ type: "get_state" });
    clearTimeout(slowStart);
    return await use(pi, cwd);
  } finally {
    clearTimeout(slowStart);
    await kill();
    clear();
    process.off("exit", clear);
    signal.removeEventListener("abort", kill);
  }
}
