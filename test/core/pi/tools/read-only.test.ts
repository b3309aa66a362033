import { expect, it } from "vitest";
import { configOf, firstLineEdits, piExample, workplace } from "../../../support/pi.ts";

async function expectNoWrite(place, pi, tag) {
  for (const [tool, args] of Object.entries(firstLineEdits("a.txt", tag ?? (await pi.tag("a.txt")), "one", "two"))) {
    const { text, isError } = await pi.call(tool, args);
    expect([tool, isError, text]).toEqual([tool, true, expect.stringContaining("Editing is turned off")]);
  }
  expect(place.get("a.txt")).toBe("one\n");
  expect(Object.keys(await pi.tools()).filter((name) => name.endsWith("edit"))).toEqual([]);
}

it.each([[["--exclude-tools", "edit,write"]], [["--tools", "read"]], [["--tools", "read,quick_edit,target_edit"]]])(
  "writes nothing under %j",
  async (flags) => {
    const place = workplace({ "a.txt": "one\n" });
    await expectNoWrite(place, await place.start({ args: ["--no-session", ...flags] }));
  },
);

it("writes nothing when settings leave edit out", async () => {
  const place = workplace({ "a.txt": "one\n" }, { "settings.json": '{ "defaultTools": ["read", "grep"] }' });
  await expectNoWrite(place, await place.start());
});

it.each(["before", "after"])("follows Pi's plan mode, loaded %s us, on and off", async (order) => {
  const place = workplace({ "a.txt": "one\n" });
  const pi = await place.start({ [order]: [piExample("plan-mode")], args: ["--no-session", "--plan"] });
  await expectNoWrite(place, pi);
  await pi.command("/plan");
  await pi.call("quick_edit", firstLineEdits("a.txt", "", "one", "two").quick_edit);
  expect(place.get("a.txt")).toBe("two\n");
});

it("writes nothing when a conversation that had editors is resumed without edit", async () => {
  const place = workplace({ "a.txt": "one\n" });
  const session = ["--session", place.agent.path("saved/talk.jsonl")];
  const first = await place.start({ args: session });
  const tag = await first.tag("a.txt");
  await first.stop();
  await expectNoWrite(place, await place.start({ args: [...session, "--exclude-tools", "edit"] }), tag);
});

it.each(["before", "after"])("stays in plan mode, loaded %s us, through reload and resume", async (order) => {
  const place = workplace({ "a.txt": "one\n" });
  const options = { [order]: [piExample("plan-mode")], args: ["--session", place.agent.path("saved/talk.jsonl")] };
  const first = await place.start(options);
  const tag = await first.tag("a.txt");
  await first.command("/plan");
  await first.command("/reload-now");
  await expectNoWrite(place, first, tag);
  await first.stop();
  await expectNoWrite(place, await place.start(options), tag);
});

it("writes nothing when edit is turned off in the middle of a run", async () => {
  const switcher =
    'export default (pi) => { pi.on("tool_call", () => void pi.setActiveTools(["read", "quick_edit"])); };';
  const place = workplace({ "a.txt": "one\n", "off.ts": switcher });
  const pi = await place.start({ after: [place.path("off.ts")] });
  const { text } = await pi.call("quick_edit", firstLineEdits("a.txt", "", "one", "two").quick_edit);
  expect(text).toContain("Editing is turned off");
  expect(place.get("a.txt")).toBe("one\n");
});

it("leaves out just the editor that a flag names", async () => {
  const pi = await workplace({ "a.txt": "one\n" }).start({ args: ["--no-session", "--exclude-tools", "quick_edit"] });
  const calls = firstLineEdits("a.txt", "", "one", "two");
  expect((await pi.call("quick_edit", calls.quick_edit)).text).toBe("Tool quick_edit not found");
  expect((await pi.call("target_edit", calls.target_edit)).isError).toBe(false);
});

it("says so when flags leave a model none of its editors", async () => {
  const place = workplace({}, { "plugins.config.ts": configOf('{ disable: ["tagged", "line"] }') });
  const pi = await place.start({ args: ["--no-session", "--tools", "read,edit"] });
  expect(pi.told()).toContain("no editor, as Pi's flags leave out target_edit");
  expect(await pi.command("/splice")).toContain("scripted/main gets read from pi-splice.");
  expect((await pi.call("edit", {})).text).not.toContain("target_edit");
});

it("offers every editor as soon as a tool turns edit on", async () => {
  const switcher = `export default (pi) => pi.registerTool({
    name: "end_plan", label: "", description: "End the plan", parameters: { type: "object", properties: {} },
    async execute() { pi.setActiveTools(["read", "edit"]); return { content: [] }; },
  });`;
  const place = workplace({ "on.ts": switcher }, { "plugins.config.ts": configOf('{ disable: ["tagged"] }') });
  const pi = await place.start({ after: [place.path("on.ts")] });
  await pi.command("/activate read,end_plan");
  expect(await pi.tools()).not.toHaveProperty("quick_edit");
  await pi.call("end_plan", {});
  const added = pi.request().messages.flatMap(({ toolsAdded = [] }) => toolsAdded.map((tool) => tool.name));
  expect(added).toEqual(expect.arrayContaining(["quick_edit", "target_edit"]));
});
