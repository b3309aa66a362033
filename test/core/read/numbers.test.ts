import { expect, it } from "vitest";
import { line } from "../../../plugins.config.ts";
import { configOf, workplace } from "../../support/pi.ts";
import { project } from "../../support/project.ts";

const rows = (count) => Array.from({ length: count }, (_, index) => `row ${index + 1}\n`).join("");
const numbersIn = (text) => text.match(/^\d+(?=:row)/gm).map(Number);

it("numbers every line of a short read, and every third and both ends of each stretch of a long one", async () => {
  const place = project({ a: rows(100) });
  expect(numbersIn(await place.read("a", { ranges: "1-40" }))).toHaveLength(40);
  const thirds = (from, to) => Array.from({ length: (to - from) / 3 + 1 }, (_, index) => from + 3 * index);
  const long = await place.read("a", { ranges: "2-22,50-70" });
  expect(numbersIn(long)).toEqual([2, ...thirds(3, 21), 22, 50, ...thirds(51, 69), 70]);
  expect(long).toContain("3:row 3\nrow 4\nrow 5\n6:row 6");
});

it("numbers the last line before a cut, and a line that could pass for another kind of row", async () => {
  const place = project({ a: `${rows(3)}7:x\n[1-9 as you saw them]\n${rows(90)}` }, { bounds: { pageLines: 50 } });
  expect(await place.read("a")).toMatch(/\n4:7:x\n5:\[1-9 .*\n50:row 45\n\[Cut/s);
});

it.each([
  [{ numberEvery: 1 }, 100],
  [{ numberEvery: 10 }, 11],
  [{ plugins: [line({ declare: true })] }, 100],
])("goes by the config %j", async (config, numbered) => {
  expect(numbersIn(await project({ a: rows(100) }, config).read("a"))).toHaveLength(numbered);
});

it("goes by a models rule, and numbers every line for a script", async () => {
  const config = configOf('{ models: [{ match: "other", numberEvery: 50 }] }');
  const place = workplace({ a: rows(100) }, { "plugins.config.ts": config });
  const pi = await place.start({ args: ["--no-session", "--tools", "+codemode"] });
  const read = async () => (await pi.call("read", { path: "a" })).text;
  expect(numbersIn(await read())).toHaveLength(35);
  const code = 'return (await tools.read({ path: "a", offset: 2 })).split("\\n").length';
  expect((await pi.call("codemode", { code })).text).toContain("100");
  await pi.send({ type: "set_model", provider: "scripted", modelId: "other" });
  expect(numbersIn(await read())).toEqual([1, 50, 100]);
});
