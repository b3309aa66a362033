import { clip, count } from "../../core/api.ts";
import type { Package } from "./file/package.ts";
import type { Reader } from "./reader.ts";

/** A document that is a row of slides or chapters. */
export interface Sequence {
  readonly kind: string;
  readonly unit: "slide" | "chapter";
  readonly length: number;
  /** Markdown. They count from 1. */
  textOf(number: number): Promise<string>;
}

export function readSequence(file: Package, sequence: Sequence): Reader {
  const { unit, length } = sequence;
  const { part = "", bounds } = file.input;
  const [first, last] = rangeOf(part, sequence);
  const kind = `${sequence.kind}, ${count(length, unit)}`;
  const textOf = (number: number): Promise<string> =>
    sequence.textOf(number).catch((error) => file.survive(error) ?? `[${unit}=${number}: cannot be read]`);

  return {
    async project() {
      const room = /(full|outline)$/.test(part) ? bounds.outputBytes / 2 : bounds.batchBytes;
      const texts: string[] = [];
      let number = first;
      for (let bytes = 0; number <= last && bytes < room; number++) {
        const text = await textOf(number);
        texts.push(part === "outline" ? `${unit}=${number} ${headingOf(text)}` : text);
        bytes += Buffer.byteLength(texts.at(-1)!);
      }
      if (part === "outline") file.omissions.clear();
      else if (number <= last && !part) file.omit(`the list of ${unit}s`, "outline");
      const rest = { what: `${unit}s ${number}-${last}`, part: `${unit}=${number}-${last}` };
      return { kind, text: texts.join(part === "outline" ? "\n" : "\n\n"), next: number <= last ? rest : undefined };
    },
    async *scan(from) {
      for (let index = Math.max(first, from); index <= last; index++)
        yield { index, part: `${unit}=${index}`, text: await textOf(index), line: 1, markdown: true };
    },
  };
}

function rangeOf(part: string, { unit, length }: Sequence): [first: number, last: number] {
  if (/^(full|outline|)$/.test(part)) return [1, length];
  const [, first, dash, last] = new RegExp(`^${unit}=(\\d+)(-(\\d*))?(?::full)?$`).exec(part) ?? [];
  if (!first) throw new Error(`it has only ${unit}s. Send ${unit}=N, ${unit}=N-M, or no selector.`);
  const end = Math.min(length, dash ? Number(last || length) : Number(first));
  if (Number(first) < 1 || Number(first) > end)
    throw new Error(`no such ${unit}: they count from 1, and it has ${length}.`);
  return [Number(first), end];
}

/** The first heading, or else the start of the text after its label. */
function headingOf(text: string): string {
  return clip(/^#+ (?:Slide \d+:? ?)?(.*)/m.exec(text)?.[1] || (/\n+(.+)/.exec(text)?.[1] ?? ""), 80);
}
