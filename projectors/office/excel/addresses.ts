// Addresses such as B7. Columns count from 0 here, and rows from 1.

/** What to leave alone in a formula (text, a quoted sheet, a table's column), or else a cell, columns or rows. */
const REFERENCE =
  /"[^"]*"|'[^']*'|\[[^\]]*\]|(?<![\p{L}\w.$])(\$?[A-Z]{1,3}\$?\d+|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+)(?![\p{L}\w.(![])/gu;

export function columnOf(address: string): number {
  let number = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) number = number * 26 + (address.charCodeAt(at) & 31);
  return number - 1;
}

export function rowOf(address: string | undefined): number {
  return Number(/\d+/.exec(address ?? "")?.[0] ?? 1);
}

export function lettersOf(column: number): string {
  return (column < 26 ? "" : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** The formula as it reads when it is filled into another cell. */
export function shifted(formula: string, columns: number, rows: number): string {
  return formula.replace(REFERENCE, (whole, reference?: string) => {
    const shift = (part: string): string => {
      if (part.startsWith("$")) return part;
      return /\d/.test(part) ? String(Number(part) + rows) : lettersOf(columnOf(part) + columns);
    };
    return reference?.replace(/\$?([A-Z]+|\d+)/g, shift) ?? whole;
  });
}
