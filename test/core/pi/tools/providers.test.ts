import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";
import { expect, it } from "vitest";
import { workplace } from "../../../support/pi.ts";
import { serve } from "../../../support/server.ts";

/** Real Pi on a provider that is served here, after one prompt. */
async function promptOn(provider, path, handler) {
  const { origin } = await serve({ [path]: handler });
  const models = { providers: { mock: { ...provider, baseUrl: origin, models: [{ id: "m" }] } } };
  const settings = { transport: "sse", retry: { enabled: false } };
  const place = workplace({}, { "models.json": JSON.stringify(models), "settings.json": JSON.stringify(settings) });
  const pi = await place.start({ args: ["--no-session", "--tools", "+quick_edit"] });
  await pi.send({ type: "set_model", provider: "mock", modelId: "m" });
  return pi.calls([]);
}

it("says of arguments that are not JSON that they are not, and quotes them", async () => {
  const sent = '{"path":"a.js","find":""hi""}';
  const tools = ["read", "edit", "quick_edit"];
  const tool_calls = tools.map((name, index) => ({ index, id: `c${index}`, function: { name, arguments: sent } }));
  const choices = [
    { delta: { tool_calls }, finish_reason: "tool_calls" },
    { delta: { content: "done" }, finish_reason: "stop" },
  ];
  const results = await promptOn({ api: "openai-completions", apiKey: "dummy" }, "/chat/completions", (_, response) =>
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(`data: ${JSON.stringify({ choices: [choices.shift()] })}\n\ndata: [DONE]\n\n`),
  );
  expect(results.map(({ text }) => /JSON/.test(text) && text.includes(sent))).toEqual(tools.map(() => true));
});

it("tells the Codex backend that the editors are not strict, and leaves other tools alone", async () => {
  const claims = { "https://api.openai.com/auth": { chatgpt_account_id: "dummy" } };
  const provider = { api: "openai-codex-responses", apiKey: `${btoa("{}")}.${btoa(JSON.stringify(claims))}.x` };
  const bodies = [];
  await promptOn(provider, "/codex/responses", async (request, response) => {
    const bytes = await buffer(request);
    bodies.push(JSON.parse(request.headers["content-encoding"] === "zstd" ? zstdDecompressSync(bytes) : bytes));
    response.writeHead(400).end("{}");
  });
  const tools = [bodies[0], ...bodies[0].input].flatMap((item) => item.tools ?? []);
  expect(Object.fromEntries(tools.map(({ name, strict }) => [name, strict]))).toMatchObject({
    edit: false,
    quick_edit: false,
    read: true,
    write: true,
  });
});
