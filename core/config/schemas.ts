import { type TSchema, Type } from "@sinclair/typebox";
import type { Plugin } from "../contract/plugin.ts";
import { CORE_BOUNDS } from "./setup.ts";

const CLOSED = { additionalProperties: false } as const;

const Text = Type.String({ minLength: 1 });
const Texts = Type.Array(Text);
const Callable = Type.Function([], Type.Unknown());
const Pattern = Type.Refine(
  Type.Unknown(),
  (value) => value instanceof RegExp,
  () => "must be a regular expression",
);
// Type.Number refuses Infinity, which is how a bound is lifted.
const Bound = Type.Refine(
  Type.Unknown(),
  (value) => typeof value === "number" && value >= 0 && Math.floor(value) === value,
  () => "must be a whole number from 0, or Infinity",
);

const boundsNamed = (names: readonly string[]): Record<string, TSchema> =>
  Object.fromEntries(names.map((name) => [name, Bound]));

const Count = Type.Integer({ minimum: 1, description: "a whole number from 1" });
const Patterns = Type.Refine(
  Type.Unknown(),
  (value) => [value].flat().every((pattern) => typeof pattern === "string" && pattern !== ""),
  () => 'must be a pattern such as "deepseek/**", or a list of them',
);

export const ConfigSchema = Type.Partial(
  Type.Object({
    version: Type.Literal(1),
    plugins: Type.Array(Type.Unknown()),
    disable: Texts,
    models: Type.Array(
      Type.Object({ match: Patterns, editors: Type.Optional(Texts), numberEvery: Type.Optional(Count) }, CLOSED),
    ),
    encodings: Type.Record(Type.String(), Text),
    padLineNumbers: Type.Boolean(),
    numberEvery: Count,
    repeats: Type.String({ enum: ["omit", "show"] }),
    bounds: Type.Partial(
      Type.Object({ ...boundsNamed(Object.keys(CORE_BOUNDS)), pageLines: Count, pageBytes: Count }),
      CLOSED,
    ),
  }),
  CLOSED,
);

/** Our part of Pi's settings.json. */
export const SettingsSchema = Type.Object({
  betterReadEdit: Type.Optional(Type.Object({ avoidModels: Type.Optional(Texts) }, CLOSED)),
});

const READ_BOUNDS = ["inputBytes", "outputBytes", "timeoutMs"];
const Parts = Type.Optional(
  Type.Object(
    {
      pattern: Pattern,
      forms: Text,
      required: Type.Optional(Type.Boolean()),
      fallback: Type.Optional(Pattern),
      anyAt: Type.Optional(Pattern),
    },
    CLOSED,
  ),
);
const Extension = Type.Refine(
  Type.String(),
  (value) => value === value.toLowerCase() && !value.includes("*"),
  () => 'must be in lower case and have no "*", as in ".pdf"',
);

/** For the function that makes a plugin of each kind: the bounds that core enforces on it, and its other fields. */
export const KINDS = {
  project: {
    bounds: READ_BOUNDS,
    fields: {
      parts: Parts,
      lends: Type.Optional(Type.Object({ href: Text })),
      match: Type.Partial(
        Type.Object({
          extensions: Type.Array(Extension),
          mediaTypes: Texts,
          magic: Type.Array(Type.Union([Text, Type.Object({ offset: Type.Integer(), bytes: Text })])),
          directory: Type.Boolean(),
        }),
        CLOSED,
      ),
    },
  },
  open: { bounds: READ_BOUNDS, fields: { parts: Parts, match: Type.Object({ url: Pattern }, CLOSED) } },
  plan: {
    bounds: ["fileBytes", "files", "changes", "argumentBytes", "plannedBytes"],
    fields: {
      tool: Type.Object({
        name: Type.String({ pattern: "^[\\w-]{1,64}$" }),
        description: Text,
        parameters: Type.Object({ type: Type.Literal("object") }),
      }),
      paths: Callable,
      prepare: Type.Optional(Callable),
    },
  },
  check: { bounds: ["timeoutMs"], fields: {} },
};

export type Kind = keyof typeof KINDS;

/** Open to other keys, so that a plugin can keep helpers of its own beside the contract's. */
export function pluginSchema(kind: Kind): TSchema {
  const { bounds, fields } = KINDS[kind];
  return Type.Object({
    name: Text,
    api: Type.Literal(1),
    summary: Text,
    bounds: Type.Object(boundsNamed(bounds), { additionalProperties: Bound }),
    checks: Type.Optional(Type.Record(Type.String(), Callable)),
    needs: Type.Optional(Type.Partial(Type.Object({ programs: Texts, network: Type.Object({}) }), CLOSED)),
    optionSchemas: Type.Optional(Type.Record(Type.String(), Type.Object({}))),
    label: Type.Optional(Callable),
    warm: Type.Optional(Callable),
    labelPattern: Type.Optional(Pattern),
    [kind]: Callable,
    ...fields,
  });
}

/** What the user may give a plugin's factory. */
export function optionsSchema(plugin: Plugin, additionalProperties: boolean): TSchema {
  const names = new Set([...Object.keys(plugin.bounds), ...("project" in plugin ? ["memoryBytes"] : [])]);
  const bounds = Type.Partial(Type.Object(boundsNamed([...names])), { additionalProperties });
  return { type: "object", properties: { ...plugin.optionSchemas, bounds }, additionalProperties } as TSchema;
}
