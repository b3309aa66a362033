import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

const sources = ["core", "editors", "projectors"]
  .flatMap((top) => readdirSync(top, { recursive: true }).map((name) => join(top, name)))
  .filter((file) => /\.(ts|mjs)$/.test(file));

function importsOf(file) {
  const pattern = /^(?:import|export)( type)?\s[^;]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm;
  return [...readFileSync(file, "utf8").matchAll(pattern)].map(([, type, eager, lazy]) => {
    const name = eager ?? lazy;
    const local = name.startsWith(".");
    return { file, local, target: local ? join(dirname(file), name) : name, eager: Boolean(eager) && !type };
  });
}

const all = sources.flatMap(importsOf);
const breaches = (test) => all.filter(test).map(({ file, target }) => `${file} imports ${target}`);
const pluginOf = (file) => /^(editors|projectors)\/[^/]+\//.exec(file)?.[0];

it("core imports no plugin", () => {
  expect(
    breaches(({ file, local, target }) => file.startsWith("core/") && local && !target.startsWith("core/")),
  ).toEqual([]);
});

it("a plugin imports only the public surface and its own files", () => {
  const open = ["core/api.ts", "core/editing.ts"];
  expect(
    breaches(
      ({ file, local, target }) =>
        pluginOf(file) && local && !open.includes(target) && pluginOf(target) !== pluginOf(file),
    ),
  ).toEqual([]);
});

it("only core/pi imports Pi, and only the registry imports tapable", () => {
  expect(breaches(({ file, target }) => target.startsWith("@earendil-works/") && !file.startsWith("core/pi/"))).toEqual(
    [],
  );
  expect(breaches(({ target }) => target === "tapable")).toEqual(["core/registry.ts imports tapable"]);
});

it("editors do no I/O", () => {
  const harmless = ["@sinclair/typebox", "node:timers/promises"];
  expect(
    breaches(({ file, local, target }) => file.startsWith("editors/") && !local && !harmless.includes(target)),
  ).toEqual([]);
});

it("Pi's start loads no library that Pi does not already have", () => {
  const loaded = new Set(["index.ts"]);
  for (const file of loaded) {
    if (/\.ts$/.test(file)) for (const { target, eager } of importsOf(file)) if (eager) loaded.add(target);
  }
  expect([...loaded].filter((name) => !/\.ts$|^node:/.test(name)).sort()).toEqual([
    "@earendil-works/pi-coding-agent",
    "@earendil-works/pi-tui",
    "@sinclair/typebox",
  ]);
});
