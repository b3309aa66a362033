// "pi-splice/testing", for authors of projectors.
import type { Projector } from "./core/api.ts";
import { runTester, type Sample } from "./core/testing/tester.ts";
import defaults from "./plugins.config.ts";

export type { Sample };

/**
 * Reads each sample through the real pipeline, and returns what the model would see. Each sample that reads is also
 * tried oversized, cut short, aborted and inside a zip. Rejects with every fault found, under any test runner.
 */
export function testProjector(projector: Projector, samples: readonly Sample[]): Promise<string[]> {
  return runTester(projector, samples, defaults);
}
