import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { configOf, firstLineEdits, piExample, workplace } from "../../../support/pi.ts";

const FILES = { "a.txt": "one\n" };
const calls = firstLineEdits("a.txt", "", "one", "two");
const ownerOf = (tool, event) => `export default (pi) => {
  const register = () => pi.registerTool({
    name: "${tool}", label: "", description: "Theirs", parameters: { type: "object", properties: {} },
    execute: async () => ({ content: [{ type: "text", text: "theirs" }] }),
  });
  ${event ? `pi.on("${event}", register)` : "register()"};
};`;

describe.each(["before", "after"])("an extension loaded %s us", (order) => {
  it("keeps read and edit, through a reload and a change of model", async () => {
    const place = workplace(FILES);
    const pi = await place.start({ [order]: [piExample("built-in-tool-renderer.ts")] });
    expect(pi.told()).toMatch(/built-in-tool-renderer\.ts owns read.*pi config.*\n.*renderer\.ts owns edit/);
    await pi.command("/reload-now");
    await pi.send({ type: "set_model", provider: "scripted", modelId: "other" });
    expect((await pi.call("read", { path: "a.txt" })).text).toBe("one\n");
    expect((await pi.call("quick_edit", calls.quick_edit)).text).toContain("not offered here");
    expect(place.get("a.txt")).toBe("one\n");
    expect(await pi.command("/splice")).toContain("owns edit");
  });

  it("keeps read, if it takes it at session_start, and leaves us edit", async () => {
    const place = workplace({ ...FILES, "owner.ts": ownerOf("read", "session_start") });
    const pi = await place.start({ [order]: [place.path("owner.ts")] });
    expect(pi.told()).toContain("owner.ts owns read");
    expect((await pi.call("read", {})).text).toBe("theirs");
    expect((await pi.call("edit", { path: "a.txt", oldText: "one", newText: "two" })).text).toMatch(/^\[a\.txt#/);
  });

  it.each(["session_start", "before_agent_start"])("turns a tool off for good at %s", async (event) => {
    const off = `export default (pi) => { let done; pi.on("${event}", () => {
      done ??= pi.setActiveTools(pi.getActiveTools().filter((name) => name !== "quick_edit")) ?? true;
    }); };`;
    const config = configOf('{ models: [{ match: "*", editors: ["tagged", "line", "target"] }] }');
    const place = workplace({ ...FILES, "off.ts": off }, { "plugins.config.ts": config });
    const pi = await place.start({ [order]: [place.path("off.ts")] });
    const editors = async () =>
      Object.keys(await pi.tools())
        .filter((name) => name.endsWith("edit"))
        .sort();
    expect(await editors()).toEqual(["edit", "target_edit"]);
    await pi.send({ type: "set_model", provider: "scripted", modelId: "other" });
    await pi.command("/activate read");
    expect(await editors()).toEqual([]);
    await pi.command("/activate read,edit");
    expect(await editors()).toEqual(["edit", "target_edit"]);
    expect((await pi.call("quick_edit", calls.quick_edit)).isError).toBe(true);
  });
});

it("warns of an owner that comes as the first turn starts", async () => {
  const place = workplace({ ...FILES, "owner.ts": ownerOf("edit", "before_agent_start") });
  const pi = await place.start({ before: [place.path("owner.ts")] });
  expect((await pi.call("quick_edit", calls.quick_edit)).text).toContain("not offered here");
  expect(pi.told()).toContain("owner.ts owns edit");
  expect((await pi.call("read", { path: "a.txt" })).text).toBe("[a.txt]\n1:one");
});

it("names every edited file in an HTML export and in a branch's summary", async () => {
  const summarize = `export default (pi) => pi.registerCommand("leave", { handler: async (_, ctx) => {
    const first = ctx.sessionManager.getBranch().find(({ message }) => message?.role === "assistant");
    await ctx.navigateTree(first.id, { summarize: true });
  } });`;
  const place = workplace({ ...FILES, "b.txt": "one\n", "leave.ts": summarize });
  const args = ["--session", place.agent.path("talk.jsonl")];
  const pi = await place.start({ args, after: [place.path("leave.ts")] });
  await pi.prompt("hello");
  await pi.call("quick_edit", calls.quick_edit);
  await pi.call("edit", { path: "b.txt", edits: [{ oldText: "one", newText: "two" }] });
  await pi.call("edit", { path: "a.txt", edits: [{ paths: ["b.txt"], oldText: "two", newText: "three" }] });
  const edits = [{ startLine: 1, deleteCount: 1, newLines: ["four"] }];
  await pi.call("edit", { files: [{ path: "b.txt", tag: await pi.tag("b.txt"), edits }] });

  await pi.send({ type: "export_html", outputPath: place.path("talk.html") });
  const data = /id="session-data"[^>]*>([^<]+)</.exec(place.get("talk.html"))[1];
  const { entries, renderedTools } = JSON.parse(Buffer.from(data, "base64").toString());
  expect(JSON.stringify(renderedTools)).toContain("a.txt");
  // The page titles a diff by the call's path, so only a diff of another file needs a name.
  expect(entries.flatMap(({ message }) => (message?.toolName === "edit" ? message.details.diff : []))).toEqual([
    "-1 one\n+1 two",
    "b.txt\n-1 two\n+1 three",
    "b.txt\n-1 three\n+1 four",
  ]);

  await pi.command("/leave");
  const stored = readFileSync(args[1], "utf8")
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row));
  expect(stored.filter(({ type }) => type === "branch_summary")).toMatchObject([
    { details: { modifiedFiles: ["a.txt", "b.txt"] } },
  ]);
});
