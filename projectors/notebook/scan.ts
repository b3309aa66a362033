import type { Input, Section } from "../../core/api.ts";
import { chooseForms } from "./forms.ts";
import { parseOutputs } from "./outputs.ts";
import { parseNotebook } from "./parse.ts";
import { cellsOf } from "./project.ts";
import { type NotebookBounds, withoutBase64 } from "./render.ts";

/** Runs in the isolated process. Each cell's source, and the whole text of each output, which a read shortens. */
export default async function* scan(input: Input<NotebookBounds>): AsyncIterable<Section> {
  const { part } = input;
  if (part === "outline" || part?.startsWith("output=")) return;
  const notebook = parseNotebook(await input.text());
  const [first, last] = cellsOf(notebook, part);
  for (let number = first; number <= last; number++) {
    const { source, outputs } = notebook.cells[number - 1]!;
    yield { part: `cell=${number}`, text: withoutBase64(source) };
    for (const [index, { forms }] of parseOutputs(outputs).entries()) {
      const output = `output=${number}.${index + 1}`;
      const { shown, rich } = chooseForms(forms);
      if (shown)
        yield { part: rich.length ? `${output}:${shown.mediaType}` : output, text: withoutBase64(shown.content) };
      for (const { mediaType, content } of rich) {
        const part = `${output}:${mediaType}`;
        if (mediaType.startsWith("image/")) yield { part, skipped: "an image" };
        else yield { part, inner: { name: "output", mediaType, bytes: Buffer.from(content) } };
      }
    }
  }
}
