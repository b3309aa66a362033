import { clip } from "../../core/api.ts";

/** A JSON object whose fields may hold anything: notebooks are written by many programs, and by hand. */
export type Fields = Readonly<Record<string, unknown>>;

export interface Cell {
  readonly type: string;
  readonly id?: string;
  readonly source: string;
  /** Its place in the order of execution, if it has run. */
  readonly run?: number;
  readonly tags: readonly string[];
  /** As the file has them. A Markdown cell's attachments are among them. */
  readonly outputs: readonly Fields[];
}

export interface Notebook {
  readonly language?: string;
  readonly cells: readonly Cell[];
}

/** Reads nbformat 3 and 4 into one shape. */
export function parseNotebook(text: string): Notebook {
  let root = fieldsOf(parseJson(text));
  if (root.worksheets) root = fieldsOf(parseJson(text, joinBareLines));
  const version = Number(textOf(root.nbformat));
  if (version > 4) throw new Error(`nbformat ${version} is not supported; 3 and 4 are.`);
  const sheets = Array.isArray(root.worksheets) ? root.worksheets.map(fieldsOf) : [root];
  if (!sheets.every((sheet) => Array.isArray(sheet.cells)))
    throw new Error("JSON, but no notebook: it lists no cells.");
  const cells = sheets.flatMap((sheet) => sheet.cells as unknown[]);
  const { language_info, kernelspec } = fieldsOf(root.metadata);
  const language =
    fieldsOf(language_info).name ??
    fieldsOf(kernelspec).language ??
    cells.map(fieldsOf).find((cell) => cell.language)?.language;
  return { language: clip(textOf(language), 40) || undefined, cells: cells.map(parseCell) };
}

/** Python writes `NaN` and `Infinity`, which JSON lacks. */
export function replaceNonFinite(json: string, replace: (number: string) => string): string {
  if (!/(NaN|Infinity)\s*[,}\]]/.test(json)) return json;
  let inString = false;
  return json.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token.length < 3 ? token : replace(token);
  });
}

/** The cell with this number or else this id, since an id can be all digits. */
export function indexOfCell(cells: readonly Cell[], name: string): number {
  if (/^\d{1,7}$/.test(name) && cells[Number(name) - 1]) return Number(name) - 1;
  const found = [...cells.keys()].filter((index) => cells[index]!.id === name);
  if (found.length === 1) return found[0]!;
  const numbers = found.slice(0, 10).map((index) => `cell=${index + 1}`);
  if (found.length)
    throw new Error(`${found.length} cells have the id ${clip(name, 80)}. Send ${numbers.join(" or ")}.`);
  const send = cells.length ? "Send one cell=N, or an id that read shows." : 'To add one, edit after "end".';
  throw new Error(`no cell ${clip(name, 80)}: they count from 1, and it has ${cells.length}. ${send}`);
}

function parseJson(json: string, reviver?: typeof keepSpelling): unknown {
  try {
    // A reviver is slow, so it runs only where a JSON output may hold a number that a double would round or lose.
    const exact = json.includes('json"') && /[ :,[\t-](\d{16}|[\d.]{1,20}[eE][+-]?\d{3})/.test(json);
    return JSON.parse(json, reviver ?? (exact ? keepSpelling : undefined));
  } catch (error) {
    const finite = replaceNonFinite(json, (number) => `"${number}"`);
    // Once quoted they are inside strings, so this recurs once at most.
    if (finite !== json) return parseJson(finite, reviver);
    if (/^<{7} /m.test(json)) throw new Error("the notebook holds merge conflict markers.");
    throw new Error(`the notebook is damaged or cut short (${(error as Error).message.replace(/\s+/g, " ")}).`);
  }
}

function keepSpelling(_key: string, value: unknown, context?: { source?: string }): unknown {
  const isAltered = typeof value === "number" && context?.source && context.source !== String(value);
  // TypeScript's library lacks rawJSON.
  return isAltered ? (JSON as JSON & { rawJSON(text: string): unknown }).rawJSON(context.source!) : value;
}

/** Before nbformat 4, some writers stored lines without their endings. */
function joinBareLines(_key: string, value: unknown): unknown {
  const isBare = (line: unknown): boolean => typeof line === "string" && !/[\r\n]$/.test(line);
  return Array.isArray(value) && value.length > 1 && value.every(isBare) ? value.join("\n") : value;
}

function parseCell(value: unknown, index: number): Cell {
  const cell = fieldsOf(value);
  if (typeof cell.cell_type !== "string") throw new Error(`the notebook is damaged: cell ${index + 1} has no type.`);
  const isHeading = cell.cell_type === "heading";
  const hashes = isHeading ? `${"######".slice(0, Number(cell.level) || 1)} ` : "";
  const run = cell.execution_count ?? cell.prompt_number;
  const attachments = Object.entries(fieldsOf(cell.attachments));
  return {
    type: isHeading ? "markdown" : cell.cell_type,
    id: textOf(cell.id ?? fieldsOf(cell.metadata).id) || undefined,
    source: hashes + textOf(cell.source ?? cell.input),
    run: typeof run === "number" ? run : undefined,
    tags: [fieldsOf(cell.metadata).tags ?? []].flat().map(textOf),
    outputs: [
      ...[cell.outputs ?? []].flat().map(fieldsOf),
      ...attachments.map(([name, data]) => ({ output_type: "attachment", name, data })),
    ],
  };
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

/** Text is stored as a string or as a list of lines. Any other value is shown as JSON. */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value) && value.every((line) => typeof line === "string")) return value.join("");
  return value === undefined || value === null ? "" : JSON.stringify(value, null, 1);
}
