import { describe, expect, it } from "vitest";
import { routeModel } from "../../../core/config/route.ts";
import { flatten } from "../../../core/config/setup.ts";
import { line } from "../../../editors/line/index.ts";
import defaults from "../../../plugins.config.ts";
import { workplace } from "../../support/pi.ts";
import { project, refusalOf } from "../../support/project.ts";

const frozen = { name: "frozen", api: 1, summary: "x", bounds: { timeoutMs: 500 }, check: () => ({ veto: "frozen." }) };

it.each(["write", "undo"])("shows a guard the writes of an editor named %s", async (name) => {
  const place = project({ a: "one\n" }, { disable: ["line"], plugins: [frozen, { ...line(), name }] });
  expect(await refusalOf(place.quick("a", { start: "eof", lines: ["two"] }))).toContain("frozen.");
});

it("keeps the guard of a plugin whose editor a models rule leaves out", () => {
  const both = { ...line(), check: frozen.check };
  const config = { plugins: [both], models: [{ match: "*", editors: ["target"] }] };
  const layers = [defaults, config].map((config) => ({ origin: "", config }));
  const { setup } = routeModel({ provider: "p", id: "m" }, flatten(layers), []);
  expect(setup.editors.map(({ name }) => name)).toEqual(["target"]);
  expect(setup.guards.map(({ name }) => name)).toContain("line");
  expect(setup.plugins.map(({ name }) => name)).not.toContain("tagged");
});

describe("a projector's places", () => {
  const bounds = { inputBytes: 99, outputBytes: 99, timeoutMs: 50 };
  const keys = { name: "kv", api: 1, summary: "keys", match: { extensions: [".kv"] }, bounds, project: () => {} };
  const remove = (more) =>
    project({ "a.kv": "x=1\ny=2\n" }, { plugins: [{ ...keys, locate: () => ({ lines: [1, 1] }), ...more }] }).call(
      "edit",
      { path: "a.kv", edits: [{ at: "x", newText: "" }] },
    );
  const never = () => new Promise(() => {});

  it.each([
    ["inputBytes", { bounds: { ...bounds, inputBytes: 3 } }],
    ["it has x=1", { checks: { own: async (input) => `it has ${(await input.text()).slice(0, 3)}` } }],
    ["timeoutMs", { locate: () => ({ lines: [1, 1], mend: never }) }],
    ["timeoutMs", { locate: () => ({ pieces: [{ name: "item=1", text: "" }], index: 0, rebuild: never }) }],
  ])("are refused with %s", async (words, more) => {
    expect(await refusalOf(remove(more))).toContain(words);
  });

  it("are found after any key that its forms show", async () => {
    const parts = { pattern: /^key=/, forms: "key=NAME", required: true };
    const project = ({ part }) => ({ lines: [part === "key=x" ? [1, 1] : [2, 2]] });
    expect(await remove({ locate: undefined, parts, project })).toContain("-x=1");
  });
});

it("hands an installed package the run-time helpers", async () => {
  const extension = `export default (pi) => pi.events.on("pi-splice:plugins", ({ add, api, loadEditing }) =>
    add({ name: "sizes", api: 1, summary: "x", bounds: { timeoutMs: 9000 },
      check: async () => ({ note: api.formatBytes(2048) + " " + (await loadEditing()).formatRanges([[1, 3]]) }) }));`;
  const place = workplace({ a: "one\n", "sizes.ts": extension });
  const pi = await place.start({ after: [place.path("sizes.ts")] });
  expect((await pi.call("edit", { path: "a", edits: [{ oldText: "one", newText: "1" }] })).text).toContain("2 KiB 1-3");
});
