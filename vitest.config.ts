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

/** For `npm run test:slow`. */
const SLOW = [
  "test/install.test.ts",
  "test/{bun,faults}/*.test.ts",
  "test/bench/{live,live-installed,mutants}.test.ts",
  "test/**/*.slow.test.ts",
];

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: ["test/**/*.test.ts"], exclude: SLOW } },
      { extends: true, test: { name: "slow", include: SLOW } },
    ],
    // Vitest would leave a core free, which on two is half the machine.
    maxWorkers: "100%",
    reporters: ["default", ...(process.env.NO_SKIPS ? [failOnSkip] : [])],
    // Many tests start real Pi or a child process; the timeouts only catch hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
