import type { Form } from "./forms.ts";
import { type Fields, fieldsOf, textOf } from "./parse.ts";
import { asOnScreen, withoutControls } from "./terminal.ts";

export interface Output {
  readonly label: string;
  readonly forms: readonly Form[];
}

/** nbformat 3 keeps each form of an output under a short name, beside its other fields. */
const VERSION_3_FORMS = {
  text: "text/plain",
  html: "text/html",
  markdown: "text/markdown",
  latex: "text/latex",
  json: "application/json",
  javascript: "application/javascript",
  pdf: "application/pdf",
  png: "image/png",
  jpeg: "image/jpeg",
  svg: "image/svg+xml",
};

const plain = (content: string): Form[] => [{ mediaType: "text/plain", content }];

/** A cell's outputs as Jupyter shows them: the pieces of one stream are joined. */
export function parseOutputs(stored: readonly Fields[]): Output[] {
  const outputs: Output[] = [];
  for (const [index, fields] of stored.entries()) {
    const { label, forms } = parseOutput(fields);
    const streams = fields.output_type === "stream" && stored[index - 1]?.output_type === "stream";
    const start = streams && outputs.at(-1)!.label === label ? outputs.pop()!.forms[0]!.content : "";
    outputs.push({ label, forms: start ? plain(start + forms[0]!.content) : forms });
  }
  const printed = (form: Form): Form =>
    form.mediaType === "text/plain" ? { ...form, content: asOnScreen(form.content) } : form;
  return outputs.map(({ label, forms }) => ({ label, forms: forms.map(printed) }));
}

function parseOutput(fields: Fields): Output {
  const type = fields.output_type;
  if (type === "stream")
    return { label: textOf(fields.name ?? fields.stream) || "stdout", forms: plain(textOf(fields.text)) };
  if (type === "error" || type === "pyerr") return { label: "error", forms: plain(describeError(fields)) };
  const renamed = Object.entries(VERSION_3_FORMS).map(([name, mediaType]) => [mediaType, fields[name]]);
  const forms = Object.entries(fieldsOf(fields.data ?? { ...fields, ...Object.fromEntries(renamed) }))
    .filter(([mediaType, value]) => mediaType.includes("/") && value !== undefined)
    .map(([mediaType, value]) => {
      // From nbformat 4 on JSON is stored as itself, so a list of strings there is no list of lines.
      const isJson = fields.data && /[/+]json$/.test(mediaType);
      return { mediaType, content: isJson ? JSON.stringify(value, null, 1) : textOf(value) };
    });
  return { label: type === "attachment" ? `attachment ${textOf(fields.name)}` : "output", forms };
}

function describeError({ ename, evalue, traceback }: Fields): string {
  const trace = withoutControls([traceback].flat().map(textOf).join("\n")).replace(/^-{20,}\n/, "");
  const [name, value] = [textOf(ename), withoutControls(textOf(evalue))];
  // Some kernels end the traceback with the error, and some do not.
  return trace.includes(name) && trace.includes(value) ? trace : `${name}: ${value}\n${trace}`;
}
