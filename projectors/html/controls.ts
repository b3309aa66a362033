// A form's controls, with the values that a browser would show in them.
import { attribute, type Element, findAll, foldedText, has, textOf } from "./tree.ts";

export const CONTROL = /^(input|select|textarea|progress|meter)$/;

export function control(element: Element): string {
  const name = element.tagName;
  const type = attribute(element, "type")?.toLowerCase();
  if (type === "checkbox" || type === "radio") return has(element, "checked") ? "[x] " : "[ ] ";
  if (type === "hidden") return "";
  const hint = attribute(element, "placeholder");
  const value =
    name === "select"
      ? choices(element)
      : name === "input"
        ? typed(element, type)
        : name === "textarea"
          ? textOf(element).trim()
          : level(element);
  return ` [${value || (hint ? `hint: ${hint}` : "___")}] `;
}

function typed(input: Element, type: string | undefined): string | undefined {
  const value = attribute(input, "value");
  if (type === "password") return value && "•••";
  if (type === "image") return attribute(input, "alt") ?? "Submit";
  if (type === "file") return "Choose file";
  return value ?? (type === "submit" ? "Submit" : type === "reset" ? "Reset" : undefined);
}

function choices(select: Element): string {
  const options = findAll(select, (each) => each.tagName === "option");
  const marked = options.filter((option) => has(option, "selected"));
  const isList = has(select, "multiple") || Number(attribute(select, "size")) > 1;
  const chosen = new Set(
    has(select, "multiple")
      ? marked
      : marked.length > 0 || isList
        ? marked.slice(-1)
        : options.filter((option) => !has(option, "disabled")).slice(0, 1),
  );
  const labelOf = (each: Element): string => attribute(each, "label") ?? foldedText(each);
  const others = findAll(select, (each) => /^opt(ion|group)$/.test(each.tagName) && !chosen.has(each));
  const rest = others
    .map((each) => labelOf(each) + (each.tagName === "optgroup" ? ":" : ";"))
    .join(" ")
    .slice(0, -1);
  return `${[...chosen].map(labelOf).join("; ") || "___"}${rest && ` (or: ${rest})`}`;
}

function level(gauge: Element): string {
  const [value, least, most = "1"] = ["value", "min", "max"].map((name) => attribute(gauge, name));
  if (value === undefined) return gauge.tagName;
  return Number(least) ? `${value} in ${least} to ${most}` : `${value} of ${most}`;
}
