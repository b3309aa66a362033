import { symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { stackLayers } from "../../../core/config/layers.ts";
import { Standalone } from "../../../core/testing/standalone.ts";
import defaults from "../../../plugins.config.ts";
import { firstLineEdits, workplace } from "../../support/pi.ts";
import { folder } from "../../support/project.ts";

const GUARD = `{ name: "frozen", api: 1, summary: "frozen files", bounds: { timeoutMs: 5000 },
  check: ({ file }) => (file.path === "frozen.txt" ? { veto: "it is frozen." } : undefined) }`;
const BROKEN = GUARD.replace("timeoutMs", "timeout");
const append = (path) => ({ path, edits: [{ after: "end", newText: "// more" }] });

/** What becomes of an edit to a guarded file, to another, and to the first config. */
async function outcomesUnder(...sources) {
  const place = folder(
    Object.fromEntries(sources.map((source, index) => [`${index}.ts`, `export default ${source};`])),
  );
  const files = sources.map((_, index) => place.path(`${index}.ts`));
  const base = { origin: "built in", config: defaults };
  const layers = await stackLayers({ base, offered: [], files, loadModules: () => ({ "pi-splice": {} }) }, () => {});
  const engine = new Standalone(place.cwd, [...layers.map(({ config }) => config), { disable: ["syntax"] }]);
  const outcomeOf = (path) =>
    engine.edit("edit", append(path)).then(
      () => "written",
      ({ message }) => /is frozen|editing is off/.exec(message)?.[0] ?? message,
    );
  return [await outcomeOf("frozen.txt"), await outcomeOf("a.txt"), await outcomeOf("0.ts")];
}

it.each([
  ["an unknown key", `{ encoding: {}, plugins: [${GUARD}] }`],
  ["a wrong value", `{ numberEvery: "3", bounds: { nesting: -1 }, plugins: [${GUARD}] }`],
  ["an unknown option of the guard", `{ plugins: [{ ...${GUARD}, options: { strict: true } }] }`],
  ["a broken projector", `{ plugins: [{ name: "wild", project() {} }, ${GUARD}] }`],
  ["a plugin that a flag turned off", `{ plugins: [false && 1, ${GUARD}] }`],
])("keeps a config's guard beside %s", async (_, source) => {
  expect(await outcomesUnder(source)).toEqual(["is frozen", "written", "written"]);
});

it.each([
  ["does not load", `{ plugins: [${GUARD}`],
  ["has an invalid guard", `{ plugins: [${BROKEN}] }`],
  ["misspells the guard's hook", `{ plugins: [${GUARD.replace("check", "chek")}] }`],
  ["does not call its factory", `{ plugins: [() => (${GUARD})] }`],
  ["lists an import that is not there", "{ plugins: [{}.frozen] }"],
  ["lists it under an unknown key", `{ plugin: [${GUARD}] }`],
  ["does not put it in a list", `{ plugins: ${GUARD} }`],
  ["is the guard itself", GUARD],
  ["gives two guards one name", `{ plugins: [{ ...${GUARD}, check() {} }, ${GUARD}] }`],
])("edits nothing but the configs when one %s", async (_, source) => {
  expect(await outcomesUnder(source, "{}")).toEqual(["editing is off", "editing is off", "written"]);
});

it("lets a later config replace or disable a broken guard", async () => {
  const broken = `{ plugins: [${BROKEN}] }`;
  expect(await outcomesUnder(broken, `{ plugins: [${GUARD}] }`)).toEqual(["is frozen", "written", "written"]);
  expect(await outcomesUnder(broken, '{ disable: ["frozen"] }')).toEqual(["written", "written", "written"]);
});

it("says why editing is off, to the model and the user, until the config is mended", async () => {
  const place = workplace({ "a.txt": "one\n", "real.ts": `export default { plugins: [${BROKEN}] };` });
  const config = place.agent.path("plugins.config.ts");
  symlinkSync(place.path("real.ts"), config);
  const pi = await place.start();
  const why = `${config}: plugin frozen: bounds must have required properties timeoutMs`;
  for (const [tool, args] of Object.entries(firstLineEdits("a.txt", await pi.tag("a.txt"), "one", "two")))
    expect((await pi.call(tool, args)).text).toMatch(new RegExp(`^Nothing written.*editing is off.*${why}.*/reload`));
  expect(pi.told()).toMatch(new RegExp(`${why}.*\n.*Editing is off`));
  await pi.call("edit", { path: config, edits: [{ oldText: "timeout", newText: "timeoutMs" }] });
  expect(await pi.command("/reload-now")).toBe("");
  expect((await pi.call("edit", append("a.txt"))).isError).toBe(false);
});

const packageOf = (handler) => `export default (pi) => { pi.events.on("pi-splice:plugins", ${handler}); };`;

it.each([
  ["an invalid guard", packageOf(`({ add }) => add(${BROKEN})`)],
  ["its guard too late", packageOf(`async ({ add }) => add(await ${GUARD})`)],
  ["its guard after Pi has started", packageOf(`({ add }) => pi.on("input", () => void add(${GUARD}))`)],
])("turns editing off when an installed package offers %s", async (_, source) => {
  const place = workplace({ "package.ts": source });
  const pi = await place.start({ after: [place.path("package.ts")] });
  expect((await pi.call("edit", append("frozen.txt"))).text).toContain("editing is off");
  expect(pi.told()).toMatch(/plugin frozen.*Editing is off/s);
});

it("takes a link to nothing for a config that does not load", async () => {
  const place = workplace();
  symlinkSync("gone.ts", place.agent.path("plugins.config.ts"));
  expect((await (await place.start()).call("edit", append("a.txt"))).text).toContain("editing is off");
});
