import { stripVTControlCharacters } from "node:util";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a terminal obeys
const CONTROL = /([\r\b]|\x1b\[\d*[A-GJK])/;
/** Most progress bars only return and draw again, which is quicker done with strings. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const NEEDS_CURSOR = /[\b\x1b\x9b\ud800-\udbff]/;
/** No screen is wider, so a move to the right cannot blow the text up. */
const COLUMNS = 1000;

/** What is left on the screen once returns, backspaces, cursor moves and erasures are applied, without colours. */
export function asOnScreen(output: string): string {
  const text = output.replaceAll("\r\n", "\n");
  if (!CONTROL.test(text)) return stripVTControlCharacters(text).trimEnd();
  const screen = new Screen();
  for (const line of text.split("\n")) screen.print(line);
  return screen.lines.join("\n").trimEnd();
}

class Screen {
  readonly lines: string[] = [];
  private row = 0;
  private column = 0;
  /** The characters of the cursor's row. */
  private cells: string[] = [];

  print(line: string): void {
    if (!this.lines[this.row] && !NEEDS_CURSOR.test(line)) {
      const states = line.split("\r");
      this.lines[this.row++] = states.reduceRight((top, under) => top + under.slice(top.length)).trimEnd();
      return;
    }
    this.cells = [...(this.lines[this.row] ?? "")];
    this.column = 0;
    for (const [index, token] of line.split(CONTROL).entries()) {
      if (index % 2) this.obey(token);
      else if (token) this.write(stripVTControlCharacters(token));
    }
    this.lines[this.row++] = this.cells.join("").trimEnd();
  }

  private write(text: string): void {
    while (text && this.cells.length < this.column) this.cells.push(" ");
    for (const character of text) this.cells[this.column++] = character;
  }

  private obey(control: string): void {
    const command = control.at(-1)!;
    const argument = Number(control.slice(2, -1));
    const steps = argument || 1;
    // In Jupyter a backspace erases, where a terminal's only moves.
    if (command === "\b" && this.column > 0) this.cells.splice(--this.column, 1);
    if ("AF".includes(command)) this.moveBy(-steps);
    if ("BE".includes(command)) this.moveBy(steps);
    if ("\rEF".includes(command)) this.column = 0;
    if (command === "C") this.column = Math.max(this.column, Math.min(COLUMNS, this.column + steps));
    if (command === "D") this.column = Math.max(0, this.column - steps);
    if (command === "G") this.column = Math.min(COLUMNS, steps - 1);
    if (command === "J" && argument === 0) this.lines.splice(this.row + 1);
    if (command === "K" || (command === "J" && argument === 0)) {
      if (argument === 1) this.cells.fill(" ", 0, this.column + 1);
      else this.cells.splice(argument ? 0 : this.column);
    }
  }

  private moveBy(rows: number): void {
    this.lines[this.row] = this.cells.join("").trimEnd();
    this.row = Math.max(0, Math.min(this.lines.length, this.row + rows));
    this.cells = [...(this.lines[this.row] ?? "")];
  }
}
