import { type Annotation, asDict, type Dict, decodeString, lookUp, nameOf } from "./pdfjs.ts";
import { oneLine } from "./tidy.ts";

/** What a viewer shows in a form's field. `drawn` is the text of the appearance that the file keeps for it. */
export function fieldText({ data }: Annotation, dict: Dict | undefined, drawn: string): string {
  const { fieldValue, options = [], checkBox, radioButton } = data;
  if (data.pushButton) return `button: ${drawn || (decodeString(lookUp(dict, "MK", "CA")) ?? "no caption")}`;
  if (checkBox || radioButton) {
    const state = nameOf(lookUp(dict, "AS"));
    const states = asDict(lookUp(dict, "AP", "N"));
    const isOn =
      state && states ? state !== "Off" && states.get(state) : fieldValue === (data.exportValue ?? data.buttonValue);
    return isOn ? "x" : " ";
  }
  const values = [fieldValue ?? []].flat();
  // Options may share a value, and then only their indices tell which is chosen.
  const chosen = [lookUp(dict, "I")].flat().flatMap((index) => options[index as number] ?? []);
  const labels = values.map(
    (value) => [...chosen, ...options].find(({ exportValue }) => exportValue === value)?.displayValue ?? value,
  );
  const value = oneLine(labels.join(", "));
  if (data.password) return value && "password, not shown";
  if (data.fieldType === "Ch" && !data.combo)
    return `${value || "none"} (${values.length} of ${options.length} options)`;

  // A field with a box for each character draws them apart.
  if (!drawn || drawn.replaceAll(" ", "") === value.replaceAll(" ", "") || drawn.includes("\uFFFD")) return value;
  // 1234.5 may be drawn as $1,234.50. With no such cause, the two disagree, and viewers differ in which they show.
  const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "").replace(/^0+|0+$/g, "");
  const isFormatted = data.actions?.has("Format") || (bare(drawn) === bare(value) && /\D/.test(drawn));
  return !value || isFormatted ? drawn : `${drawn} (stored as: ${value})`;
}

export function signatureText(dict: Dict | undefined, drawn: string): string {
  const signature = asDict(lookUp(dict, "V") ?? lookUp(dict, "Parent", "V"));
  if (!signature) return "signature field, unsigned";
  const [name, time, reason, place] = ["Name", "M", "Reason", "Location"].map((key) =>
    decodeString(signature.get(key)),
  );
  const day = /(\d{4})(\d\d)(\d\d)/
    .exec(time ?? "")
    ?.slice(1)
    .join("-");
  const facts = [name, day, reason, place].filter((fact) => fact && !drawn.includes(fact));
  return ["signature, not verified", [drawn, ...facts].filter(Boolean).join(", ")].filter(Boolean).join(": ");
}
