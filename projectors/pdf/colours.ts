import type { Operand } from "./operators.ts";
import { asDict, asStream, type Dict, lookUp, nameOf, type Pdf } from "./pdfjs.ts";

/** A colour that is nearer than this to white, in each part, cannot be told from paper. */
const FAINT = 0.03;

/** How a colour space spells white: as full light, as no ink, or in a way that is not followed here. */
export type Model = "light" | "ink" | "other";

const MODELS: Record<string, Model> = {
  DeviceGray: "light",
  DeviceRGB: "light",
  CalGray: "light",
  CalRGB: "light",
  DeviceCMYK: "ink",
  Separation: "ink",
  DeviceN: "ink",
};

/** The model of the colour space that a content stream names. */
export function modelOf({ parser }: Pdf, resources: Dict, name = ""): Model {
  const space = lookUp(resources, "ColorSpace", name) ?? { name };
  const [family, profile] = [space].flat().map((part) => parser.xref.fetchIfRef(part));
  if (nameOf(family) === "ICCBased") return asStream(profile)?.dict.get("N") === 4 ? "ink" : "light";
  return MODELS[nameOf(family) ?? ""] ?? "other";
}

export function isWhite(parts: readonly Operand[], model: Model): boolean {
  const white = model === "light" ? 1 : 0;
  return model !== "other" && parts.every((part) => typeof part === "number" && Math.abs(part - white) < FAINT);
}

/** Whether these settings of the graphics state let what lies under a fill show through it. */
export function blends(settings: unknown): boolean {
  const [opacity = 1, mode, mask] = ["ca", "BM", "SMask"].map((key) => lookUp(settings, key));
  return opacity !== 1 || (nameOf(mode) ?? "Normal") !== "Normal" || asDict(mask) !== undefined;
}
