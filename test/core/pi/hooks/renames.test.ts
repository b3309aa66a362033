import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { workplace } from "../../../support/pi.ts";

const GATE = `import { appendFileSync } from "node:fs";
export default (pi) => pi.on("tool_call", ({ toolName, input }) => {
  appendFileSync("hooks.log", JSON.stringify([toolName, input]) + "\\n");
  if (input.path === "amended") input.edits[0].newText = "other";
  if (input.path === "no-" + toolName) return { block: true, reason: "Not that one." };
});`;

it("puts a rename to hooks as a read, a new file and a removal, and any of them can block it", async () => {
  const place = workplace({ a: "one\n", "no-read": "secret\n", "no-edit": "kept\n" }, { "gate.ts": GATE });
  const pi = await place.start({ before: [place.agent.path("gate.ts")] });
  const rename = (move, path) => pi.call("edit", { path, edits: [{ after: "end", move }] });
  expect((await rename("a", "b")).isError).toBe(false);
  expect(place.get("hooks.log").trim().split("\n").map(JSON.parse)).toEqual([
    ["edit", { path: "b", edits: [{ oldText: "", newText: "one\n" }] }],
    ["read", { path: "a" }],
    ["edit", { path: "a", edits: [{ oldText: "one\n", newText: "" }] }],
  ]);
  for (const [from, to, cause] of [
    ["no-read", "c", "Not that one"],
    ["no-edit", "c", "Not that one"],
    ["b", "amended", "Another extension changed this call"],
  ]) {
    expect((await rename(from, to)).text).toContain(cause);
    expect([existsSync(place.path(from)), existsSync(place.path(to))]).toEqual([true, false]);
  }
  expect([await pi.command("/undo-edit"), place.get("a")]).toEqual(["Renamed b to a.", "one\n"]);
});
