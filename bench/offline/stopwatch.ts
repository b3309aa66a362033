// An extension that times tools inside Pi, where neither the pipe nor the model's turn is on the clock.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export interface Usage {
  /** The time in which a tool was running, since the last report. */
  readonly toolMs: number;
  readonly peakBytes: number;
}

export default function stopwatch(pi: ExtensionAPI): void {
  let [running, since, toolMs] = [0, 0, 0];
  pi.on("tool_execution_start", () => {
    if (running++ === 0) since = performance.now();
  });
  pi.on("tool_execution_end", () => {
    if (--running === 0) toolMs += performance.now() - since;
  });
  pi.registerCommand("stopwatch", {
    async handler(_args, ctx) {
      ctx.ui.notify(JSON.stringify({ toolMs, peakBytes: process.resourceUsage().maxRSS * 1024 } satisfies Usage));
      toolMs = 0;
    },
  });
}
