import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { pdf } from "../../../plugins.config.ts";
import { testProjector } from "../../../testing.ts";
import { refusalOf } from "../../support/project.ts";
import { pdfOf } from "../../support/writers/pdf-writer.ts";

const shout = {
  name: "shout",
  api: 1,
  summary: "shouted text",
  match: { extensions: [".shout"] },
  bounds: { inputBytes: 1 << 20, outputBytes: 1 << 20, timeoutMs: 20_000 },
  project: async (input) => ({ text: (await input.text()).toUpperCase() }),
};
const sample = { name: "é.shout", content: "one two", shows: ["ONE", /TWO/] };

it.concurrent("passes a sound projector, and returns what the model would see", async () => {
  const long = { name: "long.shout", content: `${"x".repeat(99)}\n`.repeat(900) };
  const broken = { name: "a.shout", content: Buffer.from([0xff]), refusal: "not UTF-8" };
  const [text] = await testProjector(shout, [sample, long, broken]);
  expect(text).toBe("[é.shout: shout, read-only]\nONE TWO");
});

it.concurrent("passes a built-in one that isolates its parser", async () => {
  const [text] = await testProjector(pdf(), [{ name: "a.pdf", content: pdfOf(["one", "two"]), selector: "page=2" }]);
  expect(text).toContain("two");
});

it.concurrent("a sample with a phrase is a search", async () => {
  const scanning = { ...shout, scan: () => [{ text: "ONE TWO" }] };
  const searches = [
    { ...sample, find: "two", shows: "[1 hit]" },
    { ...sample, find: "six", shows: "[No hits]" },
  ];
  expect((await testProjector(scanning, searches))[0]).toContain("ONE TWO\n[1 hit]");
});

const waitUnlessQuick = async (_, { signal }) => {
  await Promise.resolve();
  return signal.aborted ? new Promise(() => {}) : { text: "ONE TWO" };
};

it.concurrent.each([
  [{ bounds: undefined }, /^plugin shout: bounds must be object/],
  [{ match: { extensions: [".other"] } }, /the projector did not take it/],
  [{ project: () => ({ text: "ONE" }) }, /the result lacks \/TWO\//],
  [{ project: () => Promise.reject(new Error("no.")) }, /it was refused/],
  [
    { project: async (input) => ({ text: `ONE ${(await input.text()).split(" ")[1].toUpperCase()}` }) },
    /cut short: at 3 bytes/,
  ],
  [
    { project: (input) => ({ text: readFileSync(input.localPath, "utf8").toUpperCase() }) },
    /inside a zip: it reads otherwise/,
  ],
  [{ project: waitUnlessQuick }, /aborted: it went on working/],
  [{ project: () => ({ text: "ONE TWO", next: { what: "more", part: "page=2" } }) }, /"page=2", is refused/],
  [{ scan: () => [{ text: "other words" }] }, /searched: find misses words that the read shows \(TWO, ONE\)/],
  [{ scan: () => [{ part: "page=2", text: "ONE TWO" }] }, /searched: the part that a hit names, "page=2", is refused/],
])("finds the fault in projector %#", async (flaw, fault) => {
  expect(await refusalOf(testProjector({ ...shout, ...flaw }, [sample]))).toMatch(fault);
});

it.concurrent("refuses a sample with a misspelt key, which would check nothing", async () => {
  const misspelt = { name: "a.shout", content: "one", show: "TWO" };
  expect(await refusalOf(testProjector(shout, [misspelt]))).toContain('unknown key "show" (valid: ');
});
