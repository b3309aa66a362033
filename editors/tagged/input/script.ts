import { clip } from "../../../core/api.ts";

const GRAMMAR = 'After [path#TAG], send "PUT N.=M:", "PUT <N:", "PUT >N:" or "PUT >$:" with +text rows, or "CUT N.=M".';

interface Section {
  readonly path: string;
  readonly tag: string;
  readonly edits: { startLine: number; deleteCount: number; newLines?: string[] }[];
  readonly appendLines: string[];
}

/** Reads the script shape into the `files` of the advertised one. */
export function parseScript(script: string): Section[] {
  const sections: Section[] = [];
  /** The PUT that is taking rows, and how many it must exceed. */
  let open: { rows: string[]; had: number; line: number } | undefined;

  // The blank row at the end closes the last PUT.
  for (const [index, row] of [...script.split(/\r?\n/), ""].entries()) {
    const fault = (what: string, line = index + 1): Error => new Error(`script line ${line}: ${what}. ${GRAMMAR}`);
    if (row.startsWith("+")) {
      if (!open) throw fault('a +text row follows no PUT (a blank new line is "+")');
      open.rows.push(row.slice(1));
      continue;
    }
    if (open && open.rows.length === open.had) throw fault("this PUT has no +text rows", open.line);
    open = undefined;
    const command = row.trim();
    if (command === "") continue;

    const header = /^\[(.+)#([\da-f]{16})\]$/i.exec(command);
    if (header) {
      sections.push({ path: header[1]!, tag: header[2]!, edits: [], appendLines: [] });
      continue;
    }
    const section = sections.at(-1);
    const span = /^(?:PUT (\d+)\.=(\d+):|CUT (\d+)\.=(\d+))$/.exec(command);
    const point = /^PUT (?:<(\d+)|>(\d+)|>\$):$/.exec(command);
    if (!section || !(span || point)) throw fault(`cannot read ${JSON.stringify(clip(command, 60))}`);

    const rows = point && !point[1] && !point[2] ? section.appendLines : [];
    if (command.startsWith("PUT")) open = { rows, had: rows.length, line: index + 1 };
    if (span) {
      const [first, last] = [Number(span[1] ?? span[3]), Number(span[2] ?? span[4])];
      if (last < first) throw fault(`${last} is before ${first}`);
      section.edits.push({ startLine: first, deleteCount: last - first + 1, newLines: rows });
    } else if (rows !== section.appendLines) {
      section.edits.push({
        startLine: point![1] ? Number(point![1]) : Number(point![2]) + 1,
        deleteCount: 0,
        newLines: rows,
      });
    }
  }
  return sections;
}
