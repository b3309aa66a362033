// What is wrong with a value by its schema, in words that name the place and the valid choices.
import type { TSchema } from "@sinclair/typebox";
import { Value } from "@sinclair/typebox/value";

interface Shape {
  readonly items?: TSchema;
  readonly properties?: Readonly<Record<string, TSchema>>;
  readonly patternProperties?: Readonly<Record<string, TSchema>>;
  readonly required?: readonly string[];
  readonly description?: string;
}

const unknownKey = (place: string, { properties = {} }: Shape): string =>
  `unknown key "${place}" (valid: ${Object.keys(properties).join(", ")})`;

export function mismatches(schema: TSchema, value: unknown, at = ""): string[] {
  const faults = [...Value.Errors(schema, value)].flatMap(({ keyword, schemaPath, instancePath, params, message }) => {
    const place = (at + instancePath.replace(/\/(\d+)/g, "[$1]").replaceAll("/", ".")).replace(/^\./, "");
    const schemaAt = (path: string) => Value.Pointer.Get(schema, path.slice(1)) as Shape;
    // An unknown key is reported twice, and TypeBox stops after a few errors. This form comes first.
    if (keyword === "boolean") return unknownKey(place, schemaAt(schemaPath.replace(/\/[^/]*$/, "")));
    if (keyword === "additionalProperties" || keyword === "anyOf") return [];
    const choices = keyword === "const" || keyword === "enum" ? Object.values(params).flat() : undefined;
    const wanted = choices?.map((choice) => JSON.stringify(choice)).join(" or ") ?? schemaAt(schemaPath)?.description;
    const rule = wanted ? `must be ${wanted}` : message;
    return `${place} ${rule}`.trim();
  });
  return [...new Set(faults)];
}

/**
 * The value without the keys and items that do not fit, or undefined if it does not fit itself. An object with required
 * keys loses only its unknown ones, or else goes whole.
 */
export function sift(schema: TSchema, value: unknown, drop: (fault: string, lost: unknown) => void, at = ""): unknown {
  const { items, properties, patternProperties, required } = schema as Shape;
  let kept = value;
  if (items && Array.isArray(value))
    kept = value.map((item, index) => sift(items, item, drop, `${at}[${index}]`)).filter((item) => item !== undefined);
  else if ((properties || patternProperties) && typeof value === "object" && value && !Array.isArray(value)) {
    const fields = Object.entries(value).map(([key, field]) => {
      const place = at ? `${at}.${key}` : key;
      if (properties && !Object.hasOwn(properties, key)) return [key, void drop(unknownKey(place, schema), field)];
      const inner = properties?.[key] ?? Object.values(patternProperties!)[0]!;
      return [key, required || field === undefined ? field : sift(inner, field, drop, place)];
    });
    kept = Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  }
  const faults = mismatches(schema, kept, at);
  return faults.length > 0 ? void drop(faults.join("; "), value) : kept;
}
