// The least that Word, Excel and PowerPoint need in a file. Prefixes are left undeclared, as nothing reads them.
import { project, refusalOf } from "./project.ts";
import { zipOf } from "./writers/zip-writer.ts";

export const zip = (files) => zipOf(Object.entries(files).map(([name, data]) => ({ name, data })));

/** A link's id is its key, and so is its type, but for any digits at the end. */
const links = (targets) =>
  `<Relationships>${Object.entries(targets)
    .map(([id, target]) => {
      const mode = /^[a-z]+:/.test(target) ? ' TargetMode="External"' : "";
      return `<Relationship Id="${id}" Type="x/${id.replace(/\d+$/, "")}" Target="${target}"${mode}/>`;
    })
    .join("")}</Relationships>`;

/** The member `path`, with its links. A target that is XML, or `[xml, targets]`, becomes a member beside it. */
function member(path, xml, targets = {}) {
  const [, folder, name] = /^(.*\/)(.*)$/.exec(path);
  const files = { [path]: xml };
  const references = {};
  for (const [id, target] of Object.entries(targets)) {
    const [content, further] = [target].flat();
    references[id] = content.startsWith("<") ? `${name.split(".")[0]}-${id}.xml` : content;
    if (content.startsWith("<")) Object.assign(files, member(folder + references[id], content, further));
  }
  return { ...files, [`${folder}_rels/${name}.rels`]: links(references) };
}

export const pack = (path, xml, targets, more) =>
  zip({
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": links({ officeDocument: path }),
    ...member(path, xml, targets),
    ...more,
  });

export const run = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (content, settings = "") =>
  `<w:p><w:pPr>${settings}</w:pPr>${content.startsWith("<") ? content : run(content)}</w:p>`;
export const docx = (body, targets, more) =>
  pack("word/document.xml", `<w:document><w:body>${body}</w:body></w:document>`, targets, more);

/**
 * A sheet is its rows, or `{ rows, data, before, after, links, state }`, where `data` is rows as XML.
 * A cell is a text, a number, or `{ value, format, font, type, formula }`.
 */
export function xlsx(sheets, { settings = "", strings = [], targets, more } = {}) {
  const styles = [{}];
  function cellOf(given, address) {
    if (given === undefined) return "";
    if (typeof given === "string") return `<c r="${address}" t="s"><v>${strings.push(`<t>${given}</t>`) - 1}</v></c>`;
    const { value, format, font, type = "n", formula } = typeof given === "number" ? { value: given } : given;
    const style = format || font ? styles.push({ format, font }) - 1 : 0;
    const content = (formula ? `<f>${formula}</f>` : "") + (value === undefined ? "" : `<v>${value}</v>`);
    return `<c r="${address}" t="${type}" s="${style}">${content}</c>`;
  }
  const rowOf = (cells, at) =>
    `<row r="${at + 1}">${cells.map((cell, column) => cellOf(cell, "ABCDEFGHIJ"[column] + (at + 1))).join("")}</row>`;
  const entries = Object.entries(sheets).map(([name, sheet], at) => {
    const {
      rows = [],
      data = rows.map(rowOf).join(""),
      before = "",
      after = "",
      state = "visible",
      ...rest
    } = Array.isArray(sheet) ? { rows: sheet } : sheet;
    const xml = rest.xml ?? `<worksheet>${before}<sheetData>${data}</sheetData>${after}</worksheet>`;
    return {
      tag: `<sheet name="${name}" state="${state}" r:id="worksheet${at}"/>`,
      link: [`worksheet${at}`, [xml, rest.links]],
    };
  });
  const idOf = ({ format }, at) => (typeof format === "string" ? 200 + at : (format ?? 0));
  const each = (write) => styles.map(write).join("");
  const styleSheet = `<styleSheet>
    <numFmts>${each(({ format }, at) => (typeof format === "string" ? `<numFmt numFmtId="${200 + at}" formatCode='${format}'/>` : ""))}</numFmts>
    <fonts>${each(({ font = "" }) => `<font>${font}</font>`)}</fonts>
    <cellXfs>${each((style, at) => `<xf numFmtId="${idOf(style, at)}" fontId="${at}"/>`)}</cellXfs></styleSheet>`;
  return pack(
    "xl/workbook.xml",
    `<workbook><sheets>${entries.map(({ tag }) => tag).join("")}</sheets>${settings}</workbook>`,
    {
      ...Object.fromEntries(entries.map(({ link }) => link)),
      styles: styleSheet,
      sharedStrings: `<sst>${strings.map((item) => `<si>${item}</si>`).join("")}</sst>`,
      ...targets,
    },
    more,
  );
}

const points = (name, kind, values, format = "") =>
  `<c:${name}><c:${kind}Ref><c:f>A1:A9</c:f><c:formatCode>${format}</c:formatCode>${values
    .map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`)
    .join("")}</c:${kind}Ref></c:${name}>`;

/** A bar chart of one series. */
export const chart = (labels, values, format) =>
  `<c:chartSpace><c:title><c:rich><a:p><a:r><a:t>Rain</a:t></a:r></a:p></c:rich></c:title><c:plotArea><c:barChart><c:ser>
    ${points("tx", "str", ["North"])}${points("cat", "str", labels)}${points("val", "num", values, format)}
  </c:ser></c:barChart></c:plotArea></c:chartSpace>`;

/** What a read gives, without its first line. */
export async function shown(name, content, args, config) {
  return (await project({ [name]: content }, config).read(name, args)).replace(/^.*\n?/, "");
}

export const refused = (...args) => refusalOf(shown(...args));
