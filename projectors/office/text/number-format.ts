import { format, getFormatFromId, isDateFormat, isValidFormat, tokenize } from "numfmt";

/** Shows a stored number, or a cell's text, as its format says. */
export type Format = (value: number | string) => string;

/** The days between the two dates that a workbook may count from. */
const DAYS_TO_1904 = 1462;
/** Excel shows such a date in the order of the reader's own country, so it is given in the order that is never misread. */
const LOCAL_DATE = /^m\/d\/yyyy/;

export function builtInFormat(id: number): string {
  return getFormatFromId(id).replace(LOCAL_DATE, "yyyy-mm-dd");
}

/** All 15 digits that Excel keeps, as its formula bar shows them. How many fit a cell depends on the column's width. */
export const general: Format = (value) =>
  String(typeof value === "string" || Number.isInteger(value) ? value : Number(value.toPrecision(15)));

export function formatOf(code: string, countsFrom1904: boolean): Format {
  if (/^(general|@|)$/i.test(code) || !isValidFormat(code)) return general;
  const isDate = isDateFormat(code);
  const pattern = tokenize(code)
    // These only pad a cell.
    .filter(({ type }) => type !== "SKIP" && type !== "FILL")
    // In Excel a currency's country does not choose the decimal sign.
    .map(({ type, raw }) => (type === "LOCALE" && !isDate ? raw.replace(/-.*/, "]") : raw))
    .join("");
  const shift = countsFrom1904 && isDate && !/\[(h+|m+|s+)\]/i.test(code) ? DAYS_TO_1904 : 0;
  return (value) =>
    typeof value === "string"
      ? format(pattern, value, { throws: false })
      : format(pattern, value + shift, { throws: false, dateSpanLarge: false }).trim();
}
