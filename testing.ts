// "pi-splice/testing", for authors of plugins. Each tester runs its samples through the real pipeline, under any test
// runner. It returns what the model would see of each, or rejects with every fault found.
import type { Editor, Guard, Projector } from "./core/api.ts";
import { type EditorSample, editorTester } from "./core/testing/editor-tester.ts";
import { type GuardSample, guardTester } from "./core/testing/guard-tester.ts";
import { projectorTester, type Sample } from "./core/testing/projector-tester.ts";
import { runTester } from "./core/testing/tester.ts";
import defaults from "./plugins.config.ts";

export type { EditorSample, GuardSample, Sample };

/** Each sample that reads is also tried oversized, cut short, aborted, searched and inside a zip. */
export function testProjector(projector: Projector, samples: readonly Sample[]): Promise<string[]> {
  return runTester(projector, samples, projectorTester(projector, defaults));
}

/** Each sample that writes is also tried with CRLF, a BOM, no final newline and empty files, undone and aborted. */
export function testEditor(editor: Editor, samples: readonly EditorSample[]): Promise<string[]> {
  return runTester(editor, samples, editorTester(editor, defaults));
}

/** Each sample is also tried with CRLF, a BOM and no final newline, through a link, undone and aborted. */
export function testGuard(guard: Guard, samples: readonly GuardSample[]): Promise<string[]> {
  return runTester(guard, samples, guardTester(guard));
}
