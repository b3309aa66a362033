import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { PACKAGE_ROOT } from "../../test/support/scripted/scripted-pi.ts";
import { MUTANTS } from "../proof/mutants/index.ts";
import type { Mutant } from "../proof/mutants/mutant.ts";

export const summary = "Whether the tests catch deliberate bugs in writes, recovery, places and reads";

const USAGE = `${summary}

Usage: npm run bench -- mutants [WORD...]

Tries the bugs whose names hold any WORD, or all, one at a time in a temporary copy of the source.`;

const NOT_COPIED = /^\.|^bench.runs$|node_modules$/;

export default async function mutants(args: string[]): Promise<void> {
  const { values, positionals: words } = parseArgs({
    args,
    options: { help: { type: "boolean" } },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  if (!existsSync(join(PACKAGE_ROOT, "vitest.config.ts")))
    throw new Error("This needs the tests, so run it in a clone.");
  const chosen = MUTANTS.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
  if (chosen.length === 0) throw new Error("No bug has such a name.");

  const copy = mkdtempSync(join(tmpdir(), "splice-mutants-"));
  try {
    cpSync(PACKAGE_ROOT, copy, { recursive: true, filter: (path) => !NOT_COPIED.test(relative(PACKAGE_ROOT, path)) });
    symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(copy, "node_modules"));

    const broken = firstFailure(copy, [...new Set(chosen.map(({ suite }) => suite))]);
    if (broken) throw new Error(`With no bug put in, a test fails already: ${broken}`);
    const caught = chosen.filter((mutant) => {
      const test = withBug(copy, mutant, () => firstFailure(copy, [mutant.suite]));
      console.log(`${mutant.name}: ${test ? `caught by "${test}"` : "NOT CAUGHT"}`);
      return test;
    });
    console.log(`\nCaught ${caught.length} of ${chosen.length}.`);
    if (caught.length < chosen.length) process.exitCode = 1;
  } finally {
    rmSync(copy, { recursive: true });
  }
}

function withBug<Result>(root: string, { name, file, sound, broken }: Mutant, task: () => Result): Result {
  const path = join(root, file);
  const source = readFileSync(path, "utf8");
  const parts = source.split(sound);
  if (parts.length !== 2) throw new Error(`"${name}" no longer fits ${file}.`);
  writeFileSync(path, parts.join(broken));
  try {
    return task();
  } finally {
    writeFileSync(path, source);
  }
}

interface Report {
  readonly success: boolean;
  readonly testResults: { assertionResults: { title: string; status: string }[] }[];
}

/** The name of a test that fails. A suite that does not even load proves nothing, and is an error. */
function firstFailure(root: string, suites: readonly string[]): string | undefined {
  const output = join(root, "report.json");
  rmSync(output, { force: true });
  const flags = ["--bail=1", "--maxWorkers=1", "--no-cache", "--reporter=json", `--outputFile=${output}`];
  spawnSync(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...flags, ...suites], { cwd: root });
  const { success, testResults }: Report = JSON.parse(readFileSync(output, "utf8"));
  const failed = testResults.flatMap((file) => file.assertionResults).find(({ status }) => status === "failed");
  if (!success && !failed) throw new Error(`${suites.join(", ")} did not run.`);
  return failed?.title;
}
