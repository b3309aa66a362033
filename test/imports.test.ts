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

it("only core/pi imports Pi", () => {
  expect(breaches(({ file, target }) => target.startsWith("@earendil-works/") && !file.startsWith("core/pi/"))).toEqual(
    [],
  );
});

it("editors do no I/O", () => {
  const harmless = ["@sinclair/typebox", "node:crypto", "node:timers/promises"];
  expect(
    breaches(({ file, local, target }) => file.startsWith("editors/") && !local && !harmless.includes(target)),
  ).toEqual([]);
});

function loadedAtStart() {
  const loaded = new Set(["index.ts", "core/pi/extension.ts"]);
  for (const file of loaded) {
    if (/\.ts$/.test(file)) for (const { target, eager } of importsOf(file)) if (eager) loaded.add(target);
  }
  return [...loaded];
}

it("Pi's start loads few of our modules, as each costs every user time", () => {
  const ours = loadedAtStart().filter((name) => name.endsWith(".ts"));
  expect(ours.length).toBeLessThanOrEqual(62);
  expect(ours.reduce((bytes, file) => bytes + readFileSync(file).length, 0)).toBeLessThan(170_000);
  expect(ours.filter((file) => /^core\/(read|address|plugins|isolation|net|watch)\//.test(file))).toEqual([]);
});

it("Pi's start loads no library that Pi does not already have", () => {
  expect(
    loadedAtStart()
      .filter((name) => !/\.ts$|^node:/.test(name))
      .sort(),
  ).toEqual(["@earendil-works/pi-coding-agent", "@earendil-works/pi-tui", "@sinclair/typebox"]);
});

const LAYERS =
  "messages text matching,address contract async files isolation,net config plugins read,edit watch testing,pi".split(
    " ",
  );
const folderOf = (file) => /^core\/([^/]+)\//.exec(file)?.[1];
const layerOf = (file) => LAYERS.findIndex((layer) => layer.split(",").includes(folderOf(file)));

it("only the public entries lie loose in core, and each folder has its layer", () => {
  expect(sources.filter((file) => file.startsWith("core/") && layerOf(file) < 0)).toEqual([
    "core/api.ts",
    "core/editing.ts",
  ]);
});

it("a folder of core imports only lower layers", () => {
  const crosses = ({ file, target }) =>
    folderOf(file) && target.startsWith("core/") && folderOf(file) !== folderOf(target);
  expect(
    breaches((edge) => crosses(edge) && (layerOf(edge.target) < 0 || layerOf(edge.target) >= layerOf(edge.file))),
  ).toEqual([]);
});

it("there is no import cycle, counting types", () => {
  const targets = Map.groupBy(all, ({ file }) => file);
  const cycles = [];
  const cleared = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    else if (!cleared.has(file)) for (const { target } of targets.get(file) ?? []) visit(target, [...trail, file]);
    cleared.add(file);
  };
  for (const file of sources) visit(file, []);
  expect(cycles).toEqual([]);
});

it("only the tests of the bench import it", () => {
  const tests = readdirSync("test", { recursive: true }).map((name) => join("test", name));
  const edges = tests.filter((file) => file.endsWith(".ts") && !file.startsWith("test/bench/")).flatMap(importsOf);
  expect(edges.filter(({ target }) => target.startsWith("bench/"))).toEqual([]);
});
