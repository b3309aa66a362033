import { describe, expect, it } from "vitest";
import { workplace } from "../../support/pi.ts";
import { project, refusalOf, tagIn } from "../../support/project.ts";
import { serve } from "../../support/server.ts";

const rows = (count) => Array.from({ length: count }, (_, index) => `row ${index + 1}\n`).join("");
const leftOut = (text) =>
  [...text.matchAll(/^\[(\S+) as you saw them: (\S+) of #\w{4}\]$/gm)].map(([, ...two]) => two.join("<"));

function reading(config) {
  const place = project({ a: rows(200) }, config);
  const read = async (ranges) => {
    const result = await place.engine.read({ path: "a", ranges });
    place.engine.sent.push(result);
    return result.text;
  };
  return { ...place, read, change: (edits, tag) => place.edit("a", tag, [edits].flat()) };
}

it("leaves out what the model has, and shows the lines around each change", async () => {
  const place = reading();
  const tag = tagIn(await place.read());
  await place.change([
    { after: "50", newText: "x\ny" },
    { at: "120", newText: "" },
  ]);
  place.put("a", place.get("a").replace("row 170\n", ""));
  const again = await place.read();
  expect(leftOut(again)).toEqual(["4-47<4-47", "56-118<54-116", "125-167<124-166", "174-197<174-197"]);
  expect(again).toContain(`of #${tag.slice(0, 4)}]\n48:row 48\n49:row 49\n50:row 50\n51:x\n52:y\n53:row 51\n`);
  expect(again).toMatch(/\n\[the same read again gives every line\]$/);
  expect(await place.read()).toContain("row 100\n");
});

it("gives short reads and short runs whole, and everything if the config says so", async () => {
  const place = reading();
  await place.read("1-19,100-160");
  expect(leftOut(await place.read("101-160"))).toEqual([]);
  expect(leftOut(await place.read("1-90"))).toEqual([]);
  const shown = reading({ repeats: "show" });
  await shown.read();
  expect(leftOut(await shown.read("2-"))).toEqual([]);
});

it("counts no line that was written, moved or left out", async () => {
  const place = reading();
  await place.read();
  await place.change([
    { after: "end", move: "1-30" },
    { after: "end", newText: "new\n".repeat(30) },
  ]);
  expect(leftOut(await place.read())).toEqual(["4-167<34-197"]);
  place.engine.sent.shift();
  expect(leftOut(await place.read("2-"))).toEqual(["171-227<171-227"]);
});

it("counts left-out lines as seen, with no new numbers", async () => {
  const place = reading();
  const old = tagIn(await place.read());
  await place.change({ before: "1", newText: "top" });
  const fresh = tagIn(await place.read());
  expect(await refusalOf(place.change({ at: "90", newText: "x" }, fresh))).toContain("two places");
  await place.change({ at: "100", newText: "hundred" }, old);
  expect(place.get("a")).toContain("row 99\nhundred\nrow 101");
});

describe("in Pi", () => {
  const PRUNE = `export default (pi) => pi.on(process.env.HOOK, ({ messages }) => ({
    messages: messages.map((m) => m.toolName === "read" ? { ...m, content: [{ type: "text", text: m.content[0].text.replace("row 100", "") }] } : m) }));`;
  const read = async (pi, ranges) => leftOut((await pi.call("read", { path: "a", ranges })).text);

  it("goes by what was last sent, through a resume and a compaction, and changes no earlier message", async () => {
    const place = workplace({ a: rows(200) }, { "settings.json": '{ "compaction": { "keepRecentTokens": 1 } }' });
    const args = ["--session", place.agent.path("saved/talk.jsonl")];
    const first = await place.start({ args });
    const together = await first.calls(["1-", "2-"].map((ranges) => ({ tool: "read", args: { path: "a", ranges } })));
    expect(together.flatMap(({ text }) => leftOut(text))).toEqual([]);
    const { messages } = first.request();
    await first.call("edit", { path: "a", edits: [{ at: "200", newText: "end" }] });
    expect(await read(first, "3-")).toEqual(["6-196<6-196"]);
    expect(first.request().messages.slice(0, messages.length)).toEqual(messages);
    expect(first.request().messages.filter(({ role }) => role === "system")).toHaveLength(1);
    await first.stop();

    const pi = await place.start({ args });
    expect(await read(pi, "4-")).toEqual(["7-196<7-196"]);
    await pi.send({ type: "compact" });
    expect(await read(pi, "5-")).toEqual([]);
  });

  it("goes by the provider's payload, which shows what any extension did", async () => {
    const deltas = ["1-", "2-", "3-"].map((ranges) => ({
      tool_calls: [
        { index: 0, id: `call${ranges}`, function: { name: "read", arguments: JSON.stringify({ path: "a", ranges }) } },
      ],
    }));
    let asked = 0;
    const { origin } = await serve({
      "/chat/completions"(_, response) {
        const delta = deltas[asked++ % 4];
        const choices = [{ delta: delta ?? { content: "done" }, finish_reason: delta ? "tool_calls" : "stop" }];
        response
          .writeHead(200, { "content-type": "text/event-stream" })
          .end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
      },
    });
    const mock = { api: "openai-completions", apiKey: "dummy", baseUrl: origin, models: [{ id: "m" }] };
    const place = workplace(
      { a: rows(200), "prune.ts": PRUNE },
      { "models.json": JSON.stringify({ providers: { mock } }) },
    );
    for (const [after, repeats] of [
      [[], 2],
      [[place.path("prune.ts")], 0],
    ]) {
      const pi = await place.start({ after, env: { HOOK: "context_with_system" } });
      await pi.send({ type: "set_model", provider: "mock", modelId: "m" });
      expect((await pi.calls([])).flatMap(({ text }) => leftOut(text))).toHaveLength(repeats);
    }
  });

  it.each([
    ["context", "after"],
    ["context_with_system", "before"],
  ])("shows every line if an extension's %s hook, loaded %s us, changed the earlier read", async (HOOK, order) => {
    const place = workplace({ a: rows(200), "prune.ts": PRUNE });
    const pi = await place.start({ [order]: [place.path("prune.ts")], env: { HOOK } });
    await read(pi);
    expect(await read(pi, "2-")).toEqual([]);
  });
});
