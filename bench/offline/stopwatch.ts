// An extension that times tools inside Pi, where neither the pipe nor the model's turn is on the clock.
import fs from "node:fs";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export interface Usage {
  /** The time in which a tool was running, since the last report, apart from `fsyncMs`. */
  readonly toolMs: number;
  /** The wait for the disk, which says more about the disk than about the tool. */
  readonly fsyncMs: number;
  readonly peakBytes: number;
}

export default function stopwatch(pi: ExtensionAPI): void {
  let [running, since, toolMs, fsyncMs] = [0, 0, 0, 0];
  const { fsync } = fs;
  fs.fsync = ((fd, done) => {
    const started = performance.now();
    fsync(fd, (error) => {
      fsyncMs += performance.now() - started;
      done(error);
    });
  }) as typeof fsync;
  pi.on("tool_execution_start", () => {
    if (running++ === 0) since = performance.now();
  });
  pi.on("tool_execution_end", () => {
    if (--running === 0) toolMs += performance.now() - since;
  });
  pi.registerCommand("stopwatch", {
    async handler(_args, ctx) {
      const peakBytes = process.resourceUsage().maxRSS * 1024;
      ctx.ui.notify(JSON.stringify({ toolMs: toolMs - fsyncMs, fsyncMs, peakBytes } satisfies Usage));
      [toolMs, fsyncMs] = [0, 0];
    },
  });
}
