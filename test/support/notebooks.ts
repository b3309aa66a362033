/**
 * The JSON of an nbformat 4 notebook, laid out as Jupyter saves it. A cell is the source of a code cell, or an object
 * with any of a cell's own fields. Ids are `c1`, `c2` and so on.
 */
export function notebookOf(cells) {
  const complete = (cell, index) => {
    const { cell_type = "code", source = "", ...rest } = typeof cell === "string" ? { source: cell } : cell;
    const ofCode = cell_type === "code" ? { execution_count: null, outputs: [] } : {};
    const lines = typeof source === "string" ? source.split(/(?<=\n)/) : source;
    return { cell_type, id: `c${index + 1}`, metadata: {}, source: lines, ...ofCode, ...rest };
  };
  const metadata = { language_info: { name: "python" } };
  return `${JSON.stringify({ cells: cells.map(complete), metadata, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;
}
