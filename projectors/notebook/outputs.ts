import { stripVTControlCharacters } from "node:util";
import { type Fields, fieldsOf, textOf } from "./parse.ts";

export interface Output {
  readonly label: string;
  readonly text: string;
  /** A form that the text does not stand for, such as a plot. `content` is base64 if the form is binary. */
  readonly rich?: { readonly mediaType: string; readonly content: string; readonly binary: boolean };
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

const BINARY = /^(image\/(?!svg)|audio\/|video\/|application\/pdf)/;
const READABLE = ["text/markdown", "text/latex", "application/json"];
/** What Python prints for an object that is meant to be seen in another form. */
const PLACEHOLDER = /^(<[^\n]*>)?$/;

/** A cell's outputs as Jupyter shows them: the pieces of one stream are joined. */
export function parseOutputs(stored: readonly Fields[]): Output[] {
  const outputs: Output[] = [];
  for (const [index, fields] of stored.entries()) {
    const output = parseOutput(fields);
    const streams = fields.output_type === "stream" && stored[index - 1]?.output_type === "stream";
    const start = streams && outputs.at(-1)!.label === output.label ? outputs.pop()!.text : "";
    outputs.push({ ...output, text: start + output.text });
  }
  return outputs.map((output) => ({ ...output, text: asOnScreen(output.text) }));
}

function parseOutput(fields: Fields): Output {
  const type = fields.output_type;
  if (type === "stream") return { label: textOf(fields.name ?? fields.stream) || "stdout", text: textOf(fields.text) };
  if (type === "error" || type === "pyerr") return { label: "error", text: describeError(fields) };
  const renamed = Object.entries(VERSION_3_FORMS).map(([name, mediaType]) => [mediaType, fields[name]]);
  const forms = fieldsOf(fields.data ?? { ...fields, ...Object.fromEntries(renamed) });
  return { label: type === "attachment" ? `attachment ${textOf(fields.name)}` : "output", ...chooseForms(forms) };
}

function describeError({ ename, evalue, traceback }: Fields): string {
  const trace = stripVTControlCharacters([traceback].flat().map(textOf).join("\n")).replace(/^-{20,}\n/, "");
  const [name, value] = [textOf(ename), stripVTControlCharacters(textOf(evalue))];
  // Some kernels end the traceback with the error, and some do not.
  return trace.includes(name) && trace.includes(value) ? trace : `${name}: ${value}\n${trace}`;
}

function chooseForms(forms: Fields): Pick<Output, "text" | "rich"> {
  const types = Object.keys(forms).filter((type) => type.includes("/") && type !== "text/plain" && forms[type]);
  const plain = textOf(forms["text/plain"]);
  const images = types.filter((type) => type.startsWith("image/"));
  let mediaType = images.find((type) => BINARY.test(type)) ?? images[0];
  const standsIn = PLACEHOLDER.test(plain.trim());
  if (!mediaType && standsIn) {
    const readable = READABLE.find((type) => types.includes(type));
    if (readable) return { text: textOf(forms[readable]) };
    mediaType = types.includes("text/html") ? "text/html" : types[0];
  }
  if (!mediaType) return { text: plain };
  const rich = { mediaType, content: textOf(forms[mediaType]), binary: BINARY.test(mediaType) };
  return { text: standsIn ? "" : plain, rich };
}

/** Drops colours, and each state of a progress bar that a carriage return drew over. */
function asOnScreen(text: string): string {
  const lastState = (line: string): string => line.split("\r").findLast(Boolean) ?? "";
  const plain = stripVTControlCharacters(text).replaceAll("\b", "");
  return (plain.includes("\r") ? plain.split("\n").map(lastState).join("\n") : plain).trimEnd();
}
