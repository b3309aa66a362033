import { defineConfig } from "vitest/config";

export default defineConfig({
  // Many tests start real Pi or a child process; the timeouts only catch hangs.
  test: { include: ["test/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 120_000 },
});
