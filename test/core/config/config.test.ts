import { describe, expect, it } from "vitest";
import { stackLayers } from "../../../core/config/layers.ts";
import { routeModel } from "../../../core/config/route.ts";
import { flatten } from "../../../core/config/setup.ts";
import { soundPart } from "../../../core/config/validate.ts";
import defaults, { line, pdf, url } from "../../../plugins.config.ts";
import { folder } from "../../support/project.ts";

const base = { origin: "built in", config: defaults };
const shout = {
  name: "shout",
  api: 1,
  summary: "shouted text",
  match: { extensions: [".shout"] },
  bounds: { inputBytes: 1, outputBytes: 1, timeoutMs: 1 },
  project() {},
};
const faultsOfConfig = async (config, lower) => (await soundPart(config, lower)).faults.map(({ text }) => text);
const namesOf = (setup) => setup.plugins.map((plugin) => plugin.name);

describe("validation", () => {
  it("holds the built-in plugins to the same rules", async () => {
    expect(await faultsOfConfig(defaults, [])).toEqual([]);
  });

  it("accepts every key, and a lifted bound", async () => {
    const config = {
      version: 1,
      plugins: [
        shout,
        pdf({ engine: "pdftotext", bounds: { timeoutMs: Infinity } }),
        url({ allow: ["localhost:3000"] }),
      ],
      disable: ["html"],
      models: [{ match: "a/**", editors: ["line"] }],
      encodings: { "*.txt": "Shift_JIS" },
      padLineNumbers: true,
      numberEvery: undefined,
      bounds: { nesting: 0 },
    };
    expect(await faultsOfConfig(config, [base])).toEqual([]);
  });

  it.each([
    [{ plugin: [] }, /^unknown key "plugin" \(valid: version, plugins, disable/],
    [{ bounds: { pageLine: 1 } }, /^unknown key "bounds.pageLine" \(valid: pageLines, /],
    [{ bounds: { nesting: -1 } }, /^bounds.nesting must be a whole number/],
    [{ version: 2 }, /^version must be 1$/],
    [{ disable: "pdf" }, /^disable must be array$/],
    [
      { models: [{ match: "*", editors: ["quick_edit"] }] },
      /^unknown editor "quick_edit" \(valid: tagged, line, target\)$/,
    ],
    [{ encodings: { "*": "windows1252x" } }, /^unknown encoding "windows1252x"/],
    [{ encodings: { "!a.txt": "gbk" } }, /^the pattern "!a.txt" must/],
    [{ encodings: { "old\\**": "gbk" } }, /must have \/ between folders/],
    [{ plugins: [pdf({ bounds: { timeout: 1 } })] }, /^plugin pdf: unknown key "bounds.timeout" \(valid: .*timeoutMs/],
    [{ plugins: [pdf({ bounds: { timeoutMs: "1" } })] }, /^plugin pdf: bounds.timeoutMs must be a whole number/],
    [{ plugins: [pdf({ engin: "x" })] }, /^plugin pdf: unknown key "engin" \(valid: engine, bounds\)$/],
    [{ plugins: [pdf({ engine: "poppler" })] }, /^plugin pdf: engine must be "unpdf" or "pdftotext"$/],
    [{ plugins: [url({ allow: ["http://a"] })] }, /^plugin url: allow\[0\] must be host or host:port$/],
    [{ plugins: [pdf] }, /^plugins\[0\] is a function; call it, with \(\)$/],
    [{ plugins: ["pdf"] }, /^plugins\[0\] is a name; import its factory/],
    [{ plugins: [pdf("pdftotext")] }, /^plugin pdf: its options must be an object$/],
    [{ models: [{ match: /a/, editors: [] }] }, /^models\[0\].match must be a pattern such as/],
    [{ bounds: { pageLines: Infinity } }, /^bounds.pageLines must be a whole number from 1$/],
    [{ plugins: [{ ...shout, match: { extensions: ["*.shout"] } }] }, /have no "\*"/],
    [{ plugins: [null] }, /^plugins\[0\]: must be a plain object/],
    [{ plugins: [shout, shout] }, /^two plugins are named shout$/],
    [{ plugins: [{ ...line(), name: "mine" }] }, /^the tool name quick_edit is taken$/],
    [{ plugins: [{ ...shout, bounds: { inputBytes: 1 } }] }, /^plugin shout: bounds .* outputBytes, timeoutMs$/],
    [{ plugins: [{ ...shout, api: 2 }] }, /^plugin shout: api must be 1$/],
    [{ plugins: [{ ...shout, match: { extension: [] } }] }, /^plugin shout: unknown key "match.extension"/],
    [{ plugins: [{ ...shout, match: { extensions: [".SHOUT"] } }] }, /must be in lower case/],
  ])("names the fault in config %#", async (config, fault) => {
    expect(await faultsOfConfig(config, [base])).toEqual([expect.stringMatching(fault)]);
  });

  it("keeps all that is sound beside any number of faults", async () => {
    const typos = Object.fromEntries([..."abcdefghijkl"].map((key) => [key, 1]));
    const lenient = pdf({ engin: "x", bounds: { timeoutMs: 7 } });
    const given = {
      ...typos,
      plugins: [url({ allow: "a" }), lenient, shout],
      disable: ["html", 3],
      bounds: { nesting: 1, pageLine: 1, pageLines: 0 },
      models: [{ match: "a", editors: ["quick_edit"] }, { editors: [] }, { match: "b", editors: ["line"], note: "" }],
      encodings: { "*.a": "nothing", "*.b": "gbk", "*.c": 1252 },
    };
    const { config, faults } = await soundPart(given, [base]);
    expect(config).toEqual({
      plugins: [lenient, shout],
      disable: ["html"],
      bounds: { nesting: 1 },
      models: [{ match: "b", editors: ["line"] }],
      encodings: { "*.b": "gbk" },
    });
    expect(faults).toHaveLength(22);
    expect(faults.filter(({ guard }) => guard)).toEqual([]);
  });

  it("warns of a misspelt name in disable, and keeps the rest of that layer", async () => {
    const file = folder({ "c.ts": 'export default { disable: ["pfd", "html"] };' }).path("c.ts");
    const warnings = [];
    const layers = await stackLayers({ base, offered: [], files: [file], loadModules: () => ({}) }, (text) =>
      warnings.push(text),
    );
    expect(warnings).toEqual([expect.stringMatching(/c\.ts: disable: unknown plugin "pfd" \(valid: .*pdf/)]);
    expect(namesOf(flatten(layers))).not.toContain("html");
  });
});

describe("a config file", () => {
  const exports = { defineConfig: (config) => config, pdf };
  async function load(place) {
    const warnings = [];
    const files = [place.path("c.ts")];
    const layers = await stackLayers(
      { base, offered: [], files, loadModules: () => ({ "pi-splice": exports }) },
      (text) => warnings.push(text),
    );
    return { numberEvery: flatten(layers).numberEvery, warning: warnings.join() };
  }

  it.each([
    ["CommonJS", 'module.exports = require("pi-splice").defineConfig({ numberEvery: 2 });'],
    ["UTF-16", Buffer.from("\uFEFFexport default { numberEvery: 2 };", "utf16le")],
    ["top-level await", "export default { numberEvery: await 2 };"],
    [
      "TypeBox by its new name",
      'import { Type } from "typebox"; export default { numberEvery: Type.Literal(2).const };',
    ],
  ])("loads with %s", async (_, source) => {
    expect(await load(folder({ "c.ts": source }))).toEqual({ numberEvery: 2, warning: "" });
  });

  it.each([
    ["", /must export an object/],
    ['import { defineConfig } from "pi-splice"; defineConfig({ numberEvery: 2 });', /must export an object/],
    ["export const numberEvery = 2;", /must export an object/],
    ["export default () => ({});", /must export an object/],
    ["export default [];", /must export an object/],
    ['import { pfd } from "pi-splice"; pfd();', /"pi-splice" has no export "pfd" \(valid: defineConfig, pdf\)/],
    ['import office from "pi-splice-absent"; office();', /cannot import "pi-splice-absent". Add it with npm/],
    ['import "./absent.ts";', /Cannot find module '.\/absent.ts'/],
  ])("is told what is wrong with %j", async (source, fault) => {
    expect(await load(folder({ "c.ts": source }))).toEqual({
      numberEvery: undefined,
      warning: expect.stringMatching(fault),
    });
  });

  it("rereads the JSON that it imports", async () => {
    const place = folder({ "c.ts": 'import config from "./c.json"; export default { ...config };' });
    for (const numberEvery of [2, 3]) {
      place.put("c.json", JSON.stringify({ numberEvery }));
      expect(await load(place)).toEqual({ numberEvery, warning: "" });
    }
  });
});

describe("layers", () => {
  it("warn when two installed packages take one name", async () => {
    const warnings = [];
    await stackLayers({ base, offered: [shout, shout], files: [], loadModules: () => ({}) }, (text) =>
      warnings.push(text),
    );
    expect(warnings).toEqual([expect.stringContaining("installed package: two plugins are named shout")]);
  });

  it("put added plugins first, and a replacement in its namesake's place", () => {
    const setup = flatten([base, { origin: "user", config: { plugins: [pdf({ bounds: { timeoutMs: 7 } }), shout] } }]);
    expect(namesOf(setup)).toEqual(["shout", ...namesOf(flatten([base]))]);
    expect(setup.plugins.find((plugin) => plugin.name === "pdf")).toMatchObject({
      origin: "user",
      bounds: { timeoutMs: 7, inputBytes: 256 << 20 },
    });
  });

  it("order installed packages by name, however Pi loaded them", async () => {
    const offered = [shout, { ...shout, name: "bellow" }];
    for (const order of [offered, offered.toReversed()]) {
      const layers = await stackLayers(
        { base, offered: order, files: [], loadModules: () => ({}) },
        expect.unreachable,
      );
      expect(namesOf(flatten(layers)).slice(0, 2)).toEqual(["bellow", "shout"]);
    }
  });
});

it.each([
  ["GPT-5.1", true],
  ["router/acme/gpt-5.1", false],
  ["**/gpt-5.1", true],
  ["acme/*", true],
  ["*", true],
  ["gpt-5?1", true],
  ["acme?gpt-5.1", false],
  ["gpt", false],
  ["gpt-5.[0-9]", false],
  ["a*1", false],
  ["a**1", true],
])("tries the model pattern %s on the id and on provider/id", (pattern, avoided) => {
  const route = routeModel({ provider: "acme", id: "gpt-5.1" }, flatten([base]), [pattern]);
  expect(route.setup === undefined).toBe(avoided);
});
