import { expect, it } from "vitest";
import { workplace } from "../../../support/pi.ts";

const HOOK = `import { appendFileSync } from "node:fs";
export default (pi) => pi.on("tool_call", ({ toolName, input }) => {
  if (toolName !== "read") return;
  appendFileSync("asked", input.path + " ");
  return input.path.startsWith("secret") ? { block: true, reason: "private" } : undefined;
});`;

async function guarded(files) {
  const place = workplace({ ...files, "hook.ts": HOOK, asked: "" });
  const pi = await place.start({ after: [place.path("hook.ts")] });
  const edit = async (path, ...edits) => (await pi.call("edit", { path, edits })).text;
  return { ...place, pi, edit, asked: () => place.get("asked").trim() };
}

it("quotes nothing of a file that a hook keeps from read, in a result, hint, refusal or undo, and asks once", async () => {
  const place = await guarded({ secret: "MODE=1\nPASS=sk-hunter\n", "secret.json": '{\n"a": 1,\n"b": hunter\n}\n' });
  const { edit, pi } = place;
  const texts = [
    await edit("secret", { after: "end", newText: "NEW=1" }),
    await edit("secret", { oldText: "PASS=sk-hunted", newText: "x" }),
    await edit("secret", { at: "2", newText: "" }),
    await edit("secret", { after: "PASS", newText: "x" }),
    await edit("secret", { oldText: "sk", newText: "pk", all: true }),
    (await pi.call("quick_edit", { path: "secret", edits: [{ start: 2, lines: [] }] })).text,
    (await pi.call("target_edit", { path: "secret", ops: [{ type: "delete", target: "PASS=" }] })).text,
  ];
  await pi.command("/undo-edit");
  expect(place.get("secret")).toBe("MODE=1\nPASS=pk-hunter\nNEW=1\n");
  expect(texts[0]).toContain("@@ 3");
  await pi.prompt("hello");
  expect(JSON.stringify(pi.request().messages.map(({ content }) => content))).not.toContain("hunter");
  expect(place.asked()).toBe("secret");
});

it("asks nothing where it shows only what the model has seen or may read", async () => {
  const place = await guarded({ a: "one\ntwo\n", b: "one\ntwo\n", c: "one\ntwo\nthree\n" });
  await place.edit("a", { oldText: "one", newText: "1" });
  await place.pi.call("bash", { command: "grep -n . b" });
  expect(await place.edit("b", { at: "1", newText: "1" })).toContain("2:two");
  await place.edit("new", { after: "end", newText: "x" });
  expect(place.asked()).toBe("");
  await place.pi.call("read", { path: "c", ranges: "1" });
  expect(await place.edit("c", { at: "1", newText: "1" })).toContain("2:two");
  expect(await place.edit("a", { after: "1", newText: "x" })).toContain("3:two");
  expect(place.asked()).toBe("c a");
});
