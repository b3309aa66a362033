import { expect, it } from "vitest";
import { stackLayers } from "../../../core/config/layers.ts";
import { project } from "../../support/project.ts";

const guard = { name: "mine", api: 1, summary: "a test", bounds: { timeoutMs: 50 }, check: () => undefined };

it("frees a file whose label never answers", async () => {
  const place = project({ a: "one\n" }, { plugins: [{ ...guard, label: () => new Promise(() => {}) }] });
  const replace = (target, replacement) => place.target("a", { type: "replace", target, replacement });
  const [first] = await Promise.all([replace("one", "two"), replace("two", "three")]);
  expect(first).toContain("(mine failed: no answer within");
  expect(place.get("a")).toBe("three\n");
});

async function offer(plugin) {
  const warnings = [];
  const base = { origin: "built in", config: {} };
  const layers = await stackLayers({ base, offered: [plugin], files: [] }, (text) => warnings.push(text));
  return { inForce: layers[1].config.plugins.includes(plugin), warnings: warnings.join("\n") };
}

it.each([
  ["projcet", "project"],
  ["lable", "label"],
  ["Needs", "needs"],
  ["locat", "locate"],
  ["optionsSchemas", "optionSchemas"],
])("names the near miss %s, and keeps the plugin", async (key, meant) => {
  const warnings = `installed package: plugin mine: "${key}" is not in the contract; did you mean "${meant}"? That is left out, and the rest applies.`;
  expect(await offer({ ...guard, [key]: () => {} })).toEqual({ inForce: true, warnings });
});

it("names the near miss that left a plugin with no hook", async () => {
  const { check, ...rest } = guard;
  expect(await offer({ ...rest, chek: check })).toEqual({
    inForce: false,
    warnings: expect.stringContaining('"chek" is not in the contract; did you mean "check"'),
  });
});

it("says nothing of a plugin's own helpers", async () => {
  expect(await offer({ ...guard, cache: new Map(), parse() {} })).toEqual({ inForce: true, warnings: "" });
});
