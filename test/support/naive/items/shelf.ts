// Files that are plain lists: of declarations, or of a notebook's cells.
import type { Random } from "../random.ts";

/** An item keeps its `name` for life. `value` is a word in its text, which several items may share. */
export interface Item {
  readonly name: string;
  readonly value: string;
  /** A cell that has not changed since it ran. */
  readonly ran?: boolean;
}

export interface Format {
  readonly extension: string;
  textOf(item: Item): string;
  contentOf(items: readonly Item[]): string;
}

function source(extension: string, opening: string, gap: string, textOf: Format["textOf"]): Format {
  const contentOf = (items: readonly Item[]): string =>
    [...(opening ? [opening] : []), ...items.map((item) => `${textOf(item)}\n`)].join(gap);
  return { extension, textOf, contentOf };
}

export function someSource(random: Random): Format {
  const python = ({ name, value }: Item): string =>
    `# About it.\n@cached\ndef ${name}():\n    a = 1\n\n    return ${value}`;
  const script = ({ name, value }: Item): string =>
    `/** About it. */\nexport function ${name}() {\n  return ${value};\n}`;
  const go = ({ name, value }: Item): string => `// About it.\nfunc ${name}() int {\n\treturn ${value}\n}`;
  return random.pick([
    source("py", random.pick(["", "import os\n"]), "\n\n", python),
    source("ts", random.pick(["", "#!/usr/bin/env node\n"]), "\n", script),
    source("go", "package main\n", "\n", go),
  ]);
}

export const NOTEBOOK: Format = {
  extension: "ipynb",
  textOf: ({ value }) => `print("a")\nshow(${value})`,
  contentOf(items) {
    const cells = items.map((item) => ({
      cell_type: "code",
      execution_count: item.ran ? 1 : null,
      id: item.name,
      metadata: {},
      outputs: item.ran ? [{ data: { "text/plain": ["1"] }, metadata: {}, output_type: "display_data" }] : [],
      source: this.textOf(item).split(/(?<=\n)/),
    }));
    return `${JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;
  },
};
