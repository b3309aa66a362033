// An extension that watches Pi from the inside while a tool runs.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export interface Measurement {
  readonly ms: number;
  /** The longest gap between two turns of the event loop. */
  readonly stallMs: number;
  /** The same in the thread's CPU time, which a busy machine does not stretch. */
  readonly busyMs: number;
  /** Pi's own resident memory at its highest, less that at the start. Child processes are not in it. */
  readonly growthBytes: number;
}

const peakBytes = (): number => process.resourceUsage().maxRSS * 1024;

function cpuMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

/** Starts watching, and returns the function that stops. */
function watch(): () => Measurement {
  const [started, startBytes, earlierPeak] = [performance.now(), process.memoryUsage.rss(), peakBytes()];
  let last = { ms: started, cpu: cpuMs() };
  let [stallMs, busyMs, highest] = [0, 0, startBytes];
  function sample(): void {
    const now = { ms: performance.now(), cpu: cpuMs() };
    stallMs = Math.max(stallMs, now.ms - last.ms);
    busyMs = Math.max(busyMs, now.cpu - last.cpu);
    last = now;
    highest = Math.max(highest, process.memoryUsage.rss());
  }
  const timer = setInterval(sample, 5);
  return () => {
    clearInterval(timer);
    sample();
    // The system's record also catches a peak between two samples, but only one that beats all before it.
    if (peakBytes() > earlierPeak) highest = Math.max(highest, peakBytes());
    return { ms: last.ms - started, stallMs, busyMs, growthBytes: highest - startBytes };
  };
}

export default function probe(pi: ExtensionAPI): void {
  let stop: () => Measurement;
  pi.on("tool_execution_start", () => {
    stop = watch();
  });
  pi.on("tool_execution_end", (_event, ctx) => ctx.ui.notify(JSON.stringify(stop())));
}
