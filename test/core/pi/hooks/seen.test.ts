import { expect, it } from "vitest";
import { workplace } from "../../../support/pi.ts";

const put = (path, at) => ({ tool: "edit", args: { path, edits: [{ at, newText: "X" }] } });

it("lets the model edit what bash, grep and write showed it, from its next message on", async () => {
  const place = workplace({ "a.txt": "one\ntwo\n", "b.txt": "one\ntwo\n", "c.txt": "one\ntwo\n" });
  const args = ["--session", place.agent.path("saved/talk.jsonl"), "--tools", "read,edit,write,bash,grep"];
  const first = await place.start({ args });
  const grep = { tool: "bash", args: { command: "grep -n two a.txt" } };
  const [shown, early] = await first.calls([grep, put("a.txt", "2")]);
  expect([shown.text, early.isError]).toEqual(["2:two\n", true]);
  await first.call("bash", { command: "grep -n two b.txt" });
  await first.call("grep", { pattern: "two", path: "c.txt" });
  await first.stop();

  const second = await place.start({ args });
  const write = { tool: "write", args: { path: "d.js", content: "one(\ntwo\n" } };
  const results = await second.calls([put("b.txt", "2"), put("c.txt", "2"), write, put("d.js", "2")]);
  expect(results.filter((result) => result.isError).map((result) => result.text)).toEqual([]);
  expect(results[2].text).toMatch(/Note: New syntax error/);
  expect(["a.txt", "b.txt", "c.txt", "d.js"].map(place.get)).toEqual([
    "one\ntwo\n",
    "one\nX\n",
    "one\nX\n",
    "one(\nX\n",
  ]);
});
