import { relative } from "node:path";
import type { TextFile } from "../contract/sight.ts";
import type { Editor, Plan } from "../contract/writing.ts";
import { decode } from "../files/encoding.ts";
import type { Registry } from "../plugins/registry.ts";
import { ChangeOf } from "../text/change.ts";
import { Document } from "../text/document.ts";
import type { Hunk } from "../text/hunks.ts";
import { type EditResult, edit } from "./edit.ts";
import type { Outcome } from "./outcome.ts";

/** What a step holds beside its bytes, roughly. It bounds the history of tiny files too. */
const STEP_OVERHEAD = 1024;

/** How to take back one file's write. */
interface Reversal {
  readonly path: string;
  readonly realPath: string;
  readonly bytes: Buffer;
  readonly encoding: string;
  readonly hunks: readonly Hunk[];
  /** Of the bytes that the edit left. */
  readonly digest: string;
}

type Step = readonly Reversal[];

const sizeOf = (step: Step): number =>
  step.reduce((sum, { bytes, hunks }) => sum + bytes.length + hunks.length * 48, STEP_OVERHEAD);

/** The latest edit calls, each with the bytes that its files held before. The oldest are forgotten first. */
export class UndoHistory {
  private readonly steps: Step[] = [];
  private size = 0;
  private hasForgotten = false;

  remember(outcomes: readonly Outcome[], { host, setup }: Registry): void {
    const step = outcomes.map(({ loaded, plan, file }) => ({
      path: relative(host.cwd, loaded.place.absolutePath).replace(/^[@~]/, "./$&"),
      realPath: file.realPath,
      bytes: loaded.bytes,
      encoding: loaded.encoding,
      hunks: plan.change.invert().hunks,
      digest: file.digest,
    }));
    this.steps.push(step);
    this.size += sizeOf(step);
    this.hasForgotten ||= this.size > setup.bounds.undoBytes;
    while (this.size > setup.bounds.undoBytes) this.size -= sizeOf(this.steps.shift()!);
  }

  async undo(registry: Registry, signal: AbortSignal): Promise<EditResult> {
    const step = this.steps.at(-1);
    if (!step) throw new Error(`There is no edit to undo${this.hasForgotten ? " within the limit undoBytes" : ""}.`);
    const onWritten = (): void => {
      const index = this.steps.lastIndexOf(step);
      if (index >= 0) this.size -= sizeOf(this.steps.splice(index, 1)[0]!);
    };
    return edit(UNDO, step, registry, { signal, onWritten, restores: true });
  }
}

/** Undo is one more editor, so it is locked, guarded, verified and recorded like any other. */
const UNDO: Editor<Step> = {
  name: "undo",
  api: 1,
  summary: "the bytes before an edit",
  tool: { name: "undo", description: "", parameters: {} },
  // The edit that it reverses was within bounds.
  bounds: { fileBytes: 1 << 28, files: Infinity, changes: Infinity, argumentBytes: Infinity, plannedBytes: Infinity },
  paths: (step) => step.map((reversal) => reversal.path),
  plan: (step, files) => Promise.all(step.map((reversal, index) => reverse(reversal, files[index]!))),
};

async function reverse({ realPath, bytes, encoding, hunks, digest }: Reversal, file: TextFile): Promise<Plan> {
  if (file.digest !== digest || file.realPath !== realPath)
    throw new Error(`${file.path} has changed since that edit.`);
  const { text } = await decode(bytes, encoding);
  return { file, change: new ChangeOf(file.document, Document.parse(text), hunks) };
}
