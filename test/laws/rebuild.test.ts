// From the messages that Pi last sent and a read's result, the model can rebuild every line that it asked for.
import { expect, test } from "vitest";
import { Random } from "../support/naive/random.ts";
import { rebuild } from "../support/naive/rebuild.ts";
import { workplace } from "../support/pi.ts";

/** Lines that repeat, and lines that could pass for a read's own rows. */
const COMMON = ["", "}", "  return x;", "12:30 lunch", "[4-40 as you saw them: 4-40 of #ABCD]", "[CRLF]", "…"];

/** Spoils some results of earlier prompts, each in the way that a file gives for the last digit of its length. */
const PRUNER = `import { readFileSync } from "node:fs";
const SPOIL = {
  keep: (text) => text,
  prune: () => "[pruned]",
  truncate: (text) => text.slice(0, text.indexOf("\\n", text.length / 2)),
  hollow: (text) => text.split("\\n").toSpliced(15, 12, "[12 lines cut]").join("\\n"),
};
export default (pi) => pi.on("context", ({ messages }) => {
  const ways = JSON.parse(readFileSync("ways.json", "utf8"));
  const prompt = messages.findLastIndex(({ role }) => role === "user");
  const spoilt = (message, { text }) => ({ ...message, content: [{ type: "text", text: SPOIL[ways[text.length % 10]](text) }] });
  return { messages: messages.map((one, at) => (one.role === "toolResult" && at < prompt ? spoilt(one, one.content[0]) : one)) };
});`;

async function converse(seed, counts) {
  const random = new Random(seed);
  let made = 0;
  const someLines = (least, most) =>
    random.several(least, most, () => (random.chance(70) ? `line ${++made};` : random.pick(COMMON)));
  const place = workplace({ "prune.ts": PRUNER }, { "settings.json": '{ "compaction": { "keepRecentTokens": 900 } }' });
  const linesOf = (path) => place.get(path).split("\n").slice(0, -1);
  const save = (path, lines) => place.put(path, `${lines.join("\n")}\n`);
  const prune = (ways) => place.put("ways.json", JSON.stringify(random.several(10, 10, () => random.pick(ways))));
  const options = { args: ["--session", place.agent.path("saved/talk.jsonl")], after: [place.path("prune.ts")] };
  // The two start alike, so that one could be taken for the other.
  const first = someLines(150, 250);
  for (const path of ["a", "b"]) save(path, first);
  prune(["keep"]);
  let pi = await place.start(options);
  const leaves = [];

  async function read(path) {
    const lines = linesOf(path);
    const spans = random.several(1, 2, () => [1 + random.below(lines.length), 30 + random.below(200)]);
    const isWhole = random.chance(30);
    const ranges = isWhole ? undefined : spans.map((span) => span.join("+")).join();
    const { text } = await pi.call("read", { path, ranges });
    const sent = pi.request().messages.filter(({ role }) => role === "toolResult");
    const rows = rebuild(
      text,
      sent.slice(0, -1).map(({ content }) => content[0].text),
    );
    const isAsked = (number) => isWhole || spans.some(([from, length]) => number >= from && number < from + length);
    expect(rows.map(({ number, text }) => [number, text])).toEqual(
      lines.map((line, at) => [at + 1, line]).filter(([number]) => isAsked(number)),
    );
    counts.abridged += Number(rows.some(({ by }) => by === "left out"));
  }

  const events = {
    async edit(path) {
      const known = linesOf(path).filter((line) => line.startsWith("line"));
      const [at, from, to] = [1, 2, 3].map(() => random.below(known.length)).sort((a, b) => a - b);
      const run = `${known[from]} ... ${known[to]}`;
      const edit = random.pick([
        { after: known[from], newText: someLines(1, 30).join("\n") },
        { at: known[from], newText: "" },
        { oldText: known[from], newText: `line ${++made};` },
        { before: known[at], move: run },
        { at: run, indent: 1 },
      ]);
      return !(await pi.call("edit", { path, edits: [edit] })).isError;
    },
    outsideChange(path) {
      const lines = linesOf(path);
      const block = lines.splice(random.below(lines.length), random.pick([0, 1, 25]));
      save(path, lines.toSpliced(random.below(lines.length), 0, ...random.pick([block, someLines(0, 25)])));
    },
    prune: () => prune(random.pick([["keep"], ["keep", "keep", "prune", "truncate", "hollow"]])),
    async branch() {
      leaves.push((await pi.send({ type: "get_entries" })).entries.at(-1).id);
      await pi.command(`/go-to ${random.pick(leaves)}`);
    },
    // Pi refuses if there is too little to compact.
    compaction: () => pi.send({ type: "compact" }).catch(() => false),
    async resume() {
      await pi.stop();
      pi = await place.start(options);
    },
  };
  const often = ["edit", "edit", "edit", "outsideChange", "outsideChange", "prune", "prune", "branch", "compaction"];
  for (let step = 0; step < 70; step++) {
    const path = random.chance(85) ? "a" : "b";
    await read(path);
    const event = step === 35 ? "resume" : random.pick(often);
    if ((await events[event](path)) !== false) counts[event] = (counts[event] ?? 0) + 1;
  }
  await pi.stop();
}

test("a read leaves out no line that the model lacks, whatever became of the file and the conversation", async () => {
  const counts = { abridged: 0 };
  for (let seed = 1; seed <= Number(process.env.LAW_RUNS ?? 1); seed++) await converse(seed, counts);
  expect(counts.abridged).toBeGreaterThan(15);
  expect(Object.keys(counts).sort().join(" ")).toBe("abridged branch compaction edit outsideChange prune resume");
});
