/**
 * A control sequence, a string such as a title or a link's target, a short escape, or a control character.
 * Node's own pattern takes the digits after `ESC 7` for part of it, and leaves half of a title behind.
 */
const CONTROL =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a terminal obeys
  /((?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]P_^][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\0-\b\r\x0e-\x1b])/g;
/** Most progress bars only return and draw again, which is quicker done with strings. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const NEEDS_CURSOR = /[\0-\b\x0e-\x1b\x9b\ud800-\udbff]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const COLOUR = /\x1b\[[\d;:]*m/g;
const SHORT_FORMS: Record<string, string> = { "\x1b7": "\x1b[s", "\x1b8": "\x1b[u", "\x1bM": "\x1b[A" };
/** No screen is wider, so a move cannot blow the text up. */
const COLUMNS = 1000;

export const withoutControls = (text: string): string =>
  text.replace(CONTROL, (control) => (control === "\r" ? control : ""));

/** What is left on the screen once returns, backspaces, cursor moves and erasures are applied, without colours. */
export function asOnScreen(output: string): string {
  // Most control is colour, which needs no screen.
  const text = output.replaceAll("\r\n", "\n").replace(COLOUR, "");
  if (text.search(CONTROL) < 0) return text.trimEnd();
  const screen = new Screen();
  for (const line of text.split("\n")) screen.print(line);
  return screen.lines.join("\n").trimEnd();
}

class Screen {
  readonly lines: string[] = [];
  private row = 0;
  private column = 0;
  private saved: [row: number, column: number] | undefined;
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
      else if (token) this.write(token);
    }
    this.lines[this.row++] = this.cells.join("").trimEnd();
  }

  private write(text: string): void {
    while (this.cells.length < this.column) this.cells.push(" ");
    for (const character of text) this.cells[this.column++] = character;
  }

  private obey(control: string): void {
    // In Jupyter a backspace erases, where a terminal's only moves.
    if (control === "\b" && this.column > 0) this.cells.splice(--this.column, 1);
    if (control === "\r") this.column = 0;
    const [, numbers, command] = /^.\[([\d;]*)([A-Za-z])$/.exec(SHORT_FORMS[control] ?? control) ?? [];
    if (!command) return;
    const [argument = 0, second = 0] = numbers!.split(";").map(Number);
    const steps = argument || 1;
    const { row, column } = this;
    if (command === "A") this.moveTo(row - steps, column);
    if (command === "B") this.moveTo(row + steps, column);
    if (command === "C") this.moveTo(row, column + steps);
    if (command === "D") this.moveTo(row, column - steps);
    if (command === "E") this.moveTo(row + steps, 0);
    if (command === "F") this.moveTo(row - steps, 0);
    if (command === "G") this.moveTo(row, steps - 1);
    if (command === "H" || command === "f") this.moveTo(steps - 1, second - 1);
    if (command === "s") this.saved = [row, column];
    if (command === "u" && this.saved) this.moveTo(...this.saved);
    if (command === "P") this.cells.splice(column, steps);
    if (command === "X") this.cells.fill(" ", column, column + steps);
    if (command === "J" && argument === 0) this.lines.splice(row + 1);
    if (command === "J" && argument === 2) [this.lines.length, this.row] = [0, 0];
    if (command === "K" || (command === "J" && argument !== 3)) {
      if (argument === 1) this.cells.fill(" ", 0, column + 1);
      else this.cells.splice(argument ? 0 : column);
    }
  }

  private moveTo(row: number, column: number): void {
    this.column = Math.max(0, Math.min(column, Math.max(COLUMNS, this.column)));
    if (row === this.row) return;
    this.lines[this.row] = this.cells.join("").trimEnd();
    this.row = Math.max(0, Math.min(this.lines.length, row));
    this.cells = [...(this.lines[this.row] ?? "")];
  }
}
