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

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    reporters: ["default", ...(process.env.NO_SKIPS ? [failOnSkip] : [])],
    // Many tests start real Pi or a child process; the timeouts only catch hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
