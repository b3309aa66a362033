import { readdirSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { workplace } from "../../../support/pi.ts";

const ENV = `FIRST=1\nPASS=hunter\n${"# note\n".repeat(9)}LAST=1\n`;
const edits = ["FIRST", "LAST"].map((key) => ({ oldText: `${key}=1`, newText: `${key}=2` }));
const logOf = ({ agent }) =>
  readdirSync(agent.path("pi-splice-log/done")).map((name) => agent.get(`pi-splice-log/done/${name}`));

it("shrinks the log while Pi is idle and when it exits, and keeps nothing of an unsaved conversation", async () => {
  const place = workplace({ a: ENV, b: ENV, c: ENV });
  const saved = await place.start({ args: ["--session", place.agent.path("saved/talk.jsonl")] });
  await saved.call("edit", { path: "a", edits });
  await vi.waitFor(() => expect(logOf(place).join()).not.toContain("hunter"), 30_000);
  await saved.call("edit", { path: "b", edits });
  await saved.stop();
  const shrunk = expect.not.stringContaining("hunter");
  expect(logOf(place)).toEqual([shrunk, shrunk]);

  const unsaved = await place.start();
  await unsaved.call("edit", { path: "c", edits });
  await unsaved.command("/reload-now");
  expect([await unsaved.command("/undo-edit"), logOf(place).length]).toEqual(["Restored c.", 3]);
  await unsaved.stop();
  expect(logOf(place)).toEqual([shrunk, shrunk]);
});

it("asks once before it passes over a write, and keeps what it took back where the model does not see it", async () => {
  const place = workplace({ "a.js": "a();\n" });
  const pi = await place.start();
  await pi.call("write", { path: "early.js", content: "" });
  await pi.call("edit", { path: "a.js", edits: [{ oldText: "a(", newText: "wanted(" }] });
  await pi.call("write", { path: "b.js", content: "unwanted();\n" });
  expect(await pi.command("/undo-edit")).toMatch(/write, on b\.js, which .* edit of a\.js, run \/undo-edit again/);
  expect(place.get("a.js")).toBe("wanted();\n");
  expect([await pi.command("/undo-edit"), place.get("a.js")]).toEqual(["Restored a.js.", "a();\n"]);
  expect([await pi.command("/redo-edit"), place.get("a.js")]).toEqual(["Redid the edit of a.js.", "wanted();\n"]);
  expect(await pi.command("/redo-edit")).toBe("There is no edit to redo.");

  const { entries } = await pi.send({ type: "get_entries" });
  const shown = entries.filter(({ type, customType }) => type === "custom" && customType === "pi-splice-undo");
  expect(shown.map(({ data }) => data.details.diff)).toEqual(["-1 wanted();\n+1 a();", "-1 a();\n+1 wanted();"]);
  await pi.prompt("hello");
  const context = JSON.stringify(pi.request().messages);
  expect([context.includes("The user redid"), context.includes("-1 wanted")]).toEqual([true, false]);
});
