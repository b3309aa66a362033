// Checks stored JSON. Not TypeBox: an installed copy has that only inside Pi.

/** Returns the value with only the keys that it knows, or throws naming the place. */
export type Shape<Value> = (value: unknown, place: string) => Value;
export type Shaped<Of> = Of extends Shape<infer Value> ? Value : never;

function when<Value>(wanted: string, fits: (value: unknown) => boolean): Shape<Value> {
  return (value, place) => {
    if (!fits(value)) throw new Error(`${place} must be ${wanted}`);
    return value as Value;
  };
}

const anObject = when<Record<string, unknown>>("an object", (value) => value?.constructor === Object);

export const flag = when<boolean>("true or false", (value) => typeof value === "boolean");
export const amount = when<number>("a number, 0 or more", (value) => Number.isFinite(value) && Number(value) >= 0);
export const text = when<string>("text", (value) => typeof value === "string");

export function textLike(pattern: RegExp): Shape<string> {
  return when(`text like ${pattern}`, (value) => typeof value === "string" && pattern.test(value));
}

export function oneOf<const Value>(values: readonly Value[]): Shape<Value> {
  return when(values.join(" or "), (value) => values.includes(value as Value));
}

export function listOf<Value>(item: Shape<Value>): Shape<Value[]> {
  const aList = when<unknown[]>("a list", Array.isArray);
  return (value, place) => aList(value, place).map((each, index) => item(each, `${place}[${index}]`));
}

export function mapOf<Value>(item: Shape<Value>): Shape<Record<string, Value>> {
  return (value, place) =>
    Object.fromEntries(
      Object.entries(anObject(value, place)).map(([key, each]) => [key, item(each, `${place}.${key}`)]),
    );
}

export function fields<Fields extends Record<string, Shape<unknown>>>(
  shapes: Fields,
): Shape<{ [Key in keyof Fields]: Shaped<Fields[Key]> }> {
  return (value, place) => {
    const given = anObject(value, place);
    const known = Object.entries(shapes).map(([key, shape]) => [key, shape(given[key], `${place}.${key}`)]);
    return Object.fromEntries(known);
  };
}
