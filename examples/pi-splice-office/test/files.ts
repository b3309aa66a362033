// The least that Word and Excel need in a file.
import { strToU8, zipSync } from "fflate";

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const SHEETS = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';

export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));

export const paragraph = (text, style = "") =>
  `<w:p>${style && `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>`}<w:r><w:t>${text}</w:t></w:r></w:p>`;
export const cell = (text, properties = "") => `<w:tc><w:tcPr>${properties}</w:tcPr>${paragraph(text)}</w:tc>`;
export const table = (...rows) => `<w:tbl>${rows.map((cells) => `<w:tr>${cells.join("")}</w:tr>`).join("")}</w:tbl>`;

export function docx(...blocks) {
  const words = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  return zip({ "word/document.xml": `<w:document ${words}><w:body>${blocks.join("")}</w:body></w:document>` });
}

/** A cell is text, or `{ number }` or `{ date }` as Excel stores them. */
export function xlsx(sheets) {
  const cellOf = (value, place) =>
    typeof value === "string"
      ? `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${place}" s="${value.date ? 1 : 0}"><v>${value.date ?? value.number}</v></c>`;
  const rowOf = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, column) => cellOf(value, "ABCDEF"[column] + (index + 1))).join("")}</row>`;
  const names = Object.keys(sheets);
  const entries = names.map((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`);
  const links = names.map((_, id) => `<Relationship Id="r${id}" Type="${OFFICE}/worksheet" Target="s${id}.xml"/>`);
  const styles = `<Relationship Id="s" Type="${OFFICE}/styles" Target="styles.xml"/>`;
  return zip({
    "xl/workbook.xml": `<workbook ${SHEETS} xmlns:r="${OFFICE}"><sheets>${entries.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links.join("")}${styles}</Relationships>`,
    "xl/styles.xml": `<styleSheet ${SHEETS}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, id) => [
        `xl/s${id}.xml`,
        `<worksheet ${SHEETS}><sheetData>${sheets[name].map(rowOf).join("")}</sheetData></worksheet>`,
      ]),
    ),
  });
}
