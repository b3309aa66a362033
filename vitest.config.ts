import { defineConfig } from "vitest/config";
import type { Reporter } from "vitest/node";

const failOnSkip: Reporter = {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      console.error(`Skipped, which NO_SKIPS forbids: ${test.fullName}`);
      process.exitCode = 1;
    }
  },
};

const SLOW = [
  "test/install.test.ts",
  "test/{bench,bun,faults}/**/*.test.ts",
  "test/**/*.slow.test.ts",
  "test/projectors/github-pr.test.ts",
];

/** The quick suite runs these with the parsers in process (test/support/parsers.ts), so the slow one repeats them. */
const WITH_CHILDREN = ["test/projectors/**/*.test.ts"];

export default defineConfig(({ mode }) => ({
  test: {
    projects: [
      // Files share their workers, so that each library loads once.
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: SLOW, isolate: false } },
      {
        extends: true,
        test: {
          name: "slow",
          include: mode === "children" ? [...SLOW, ...WITH_CHILDREN] : SLOW,
          provide: { realChildren: true },
        },
      },
    ],
    // Vitest would leave a core free, which on two is half the machine.
    maxWorkers: "100%",
    unstubEnvs: true,
    silent: "passed-only",
    reporters: ["default", ...(process.env.NO_SKIPS ? [failOnSkip] : [])],
    // Many tests start real Pi or a child process; the timeouts only catch hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
