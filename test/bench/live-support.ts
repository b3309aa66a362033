import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { json, text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { folder } from "../support/project.ts";
import { PACKAGE_ROOT } from "../support/scripted/scripted-pi.ts";

export const KEY = "dummy-key-for-tests";
export const MODEL = "scripted-http/main";

/** A user with a home, an agent directory and a temporary folder of their own, and none of this machine's keys. */
export function user(files = {}) {
  const home = folder(files);
  mkdirSync(home.path("tmp"));
  // Shares Pi's compile caches, which take seconds to fill.
  for (const cache of ["jiti", "node-compile-cache"]) {
    mkdirSync(join(tmpdir(), cache), { recursive: true });
    symlinkSync(join(tmpdir(), cache), home.path(`tmp/${cache}`));
  }
  const env = { PATH: dirname(process.execPath), HOME: home.cwd, TMPDIR: home.path("tmp"), USER: "dummyuser" };

  function start(args, { script = [join(PACKAGE_ROOT, "bench/cli.ts")], ...options } = {}) {
    const child = spawn(process.execPath, [...script, ...args], {
      cwd: home.cwd,
      ...options,
      env: { ...env, ...options.env },
    });
    const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
    return { child, ended: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
  }

  const runFolder = () => home.path(`out/runs/${readdirSync(home.path("out/runs")).sort().at(-1)}`);
  return {
    ...home,
    start,
    bench: (...args) => start([...args, "--dir", "out"]).ended,
    runFolder,
    run: () => JSON.parse(readFileSync(join(runFolder(), "run.json"), "utf8")),
    trialFolders: () => readdirSync(env.TMPDIR).filter((name) => name.startsWith("bench-")),
  };
}

function stream(response, calls) {
  const tool_calls = calls.map(([name, args], index) => ({
    index,
    id: `call_${index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  const chunk = {
    choices: [
      {
        index: 0,
        delta: calls.length ? { tool_calls } : { content: "Done." },
        finish_reason: calls.length ? "tool_calls" : "stop",
      },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 7 },
  };
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
}

/**
 * A user whose Pi reaches a scripted model on a loopback server, with a dummy key.
 * `script` returns the next calls as [tool, args], none to finish, or nothing to leave the answer to itself.
 */
export async function userWithModel(script, settings = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { messages, tools } = await json(request);
    const names = tools.map((tool) => tool.function.name).sort();
    const turn = messages.filter(({ role }) => role === "assistant").length;
    const takesPlaces = tools.some((tool) => tool.function.parameters.properties.tag);
    const seen = { arm: takesPlaces ? "splice" : "pi", turn, tools: names, messages };
    requests.push({ ...seen, authorization: request.headers.authorization });
    const calls = script({ ...seen, response });
    if (calls) stream(response, calls);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const provider = {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    api: "openai-completions",
    models: [{ id: "main" }, { id: "dummyuser-tuned" }],
  };
  const files = {
    ".pi/agent/auth.json": JSON.stringify({ "scripted-http": { type: "api_key", key: KEY } }),
    ".pi/agent/models.json": JSON.stringify({ providers: { "scripted-http": provider } }),
    ".pi/agent/models-store.json": "{ }",
    ".pi/agent/settings.json": JSON.stringify({ defaultProvider: "scripted-http", defaultModel: "main", ...settings }),
  };
  return { ...user(files), requests, files };
}
