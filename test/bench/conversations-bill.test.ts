import { readdirSync } from "node:fs";
import { convertToLlm } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { billOf } from "../../bench/conversations/bill.ts";
import { loadRecording } from "../../bench/conversations/recording.ts";
import { tokensOf } from "../../bench/offline/tokens.ts";
import { folder, startPi } from "../support/project.ts";
import { recorder } from "./recordings.ts";

const words = (count) => " tea".repeat(count);
const prompt = { sections: { all: words(1_000) }, tools: {} };
const costOf = (talk, text) => billOf(talk.load(text).entries, prompt).cost;

/** 100 tokens asked and 10 answered, then 200 and 20. */
function twoTurns() {
  const talk = recorder();
  const ids = [100, 10, 200, 20].map((count, index) => talk.say(index % 2 ? "assistant" : "user", words(count)));
  return { talk, ids, cost: 1.25 * 1_310 + 0.1 * 1_100 + 5 * 30 };
}

test("a token costs 1.25 as it enters, 0.1 on each later request, and 5 more if the model wrote it", () => {
  const { talk, cost } = twoTurns();
  expect(costOf(talk)).toBeCloseTo(cost);
});

test("a branch pays for its own context, and shares the cache up to the fork", () => {
  const { talk, ids, cost } = twoTurns();
  talk.leaf = ids[1];
  talk.say("user", words(40));
  talk.say("assistant", words(1));
  expect(costOf(talk)).toBeCloseTo(cost + 0.1 * 1_110 + 1.25 * 40 + 5);
});

test("after a compaction the summary and what was kept enter anew, and the rest is gone", () => {
  const { talk, ids, cost } = twoTurns();
  talk.add({ type: "compaction", summary: words(7), firstKeptEntryId: ids[2] });
  talk.say("assistant", words(1));
  const framed = tokensOf(convertToLlm([{ role: "compactionSummary", summary: words(7) }])[0].content[0].text);
  expect(costOf(talk)).toBeCloseTo(cost + 5 * 7 + 0.1 * 1_000 + 1.25 * (framed + 220) + 5);
});

test("an aborted reply is paid for but not sent again, and a failed request is free", () => {
  const { talk, cost } = twoTurns();
  talk.say("assistant", words(50), { stopReason: "aborted" });
  talk.say("assistant", [], { stopReason: "error" });
  talk.say("assistant", words(1));
  expect(costOf(talk)).toBeCloseTo(cost + (0.1 * 1_310 + 1.25 * 20 + 5 * 50) + (0.1 * 1_330 + 5));
});

test("damaged lines cost only themselves, and the way the file was saved changes nothing", () => {
  const { talk, cost } = twoTurns();
  const lines = talk.text().split("\n");
  const junk = ["null", "7", '{"type":"message","id":"x"}', '{"type":"mess', lines[1]];
  expect(costOf(talk, `\uFEFF${lines.toSpliced(2, 0, ...junk).join("\r\n")}`)).toBeCloseTo(cost);
  expect(costOf(talk, lines.with(3, lines[3].slice(0, 30)).join("\n"))).toBeCloseTo(cost - 1.25 * 200);
});

test("a scripted model's log is billed as a real model's would be", async () => {
  const [place, logs] = [folder({ "a.txt": words(100) }), folder()];
  const pi = await startPi(place.cwd, { extensions: [], args: ["--session-dir", logs.cwd] });
  await pi.call("read", { path: "a.txt" });
  await pi.call("read", { path: "a.txt" });
  const bill = billOf(loadRecording(logs.path(readdirSync(logs.cwd)[0])).entries, prompt);
  const call = tokensOf("read") + tokensOf({ path: "a.txt" });
  const toolCost = 2 * (5 * call + 1.25 * (call + 100)) + 0.1 * (call + 100);
  expect(bill).toMatchObject({ requests: 3, reads: 200, toolCost: expect.closeTo(toolCost) });
  expect(bill.cost).toBeCloseTo(toolCost + 1_450 + 5);
});
