import { expect, it } from "vitest";
import { notebookOf } from "../../../support/notebooks.ts";
import { workplace } from "../../../support/pi.ts";
import { project } from "../../../support/project.ts";

const ROWS = Array.from({ length: 100 }, (_, index) => `row ${index + 1}\n`).join("");

const countsIn = async (pi) =>
  /not sent again: (.*)\n.*without retyping: (.*)\n.*refused: (.*)/.exec(await pi.command("/splice")).slice(1);

it("counts what the active branch saved and had refused, right after a resume too", async () => {
  const place = workplace({ a: ROWS });
  const args = ["--session", place.agent.path("saved/talk.jsonl")];
  const pi = await place.start({ args });
  expect(await countsIn(pi)).toEqual(["0", "0", "0 of 0"]);
  await pi.call("read", { path: "a" });
  await pi.call("read", { path: "a", ranges: "1-90" });
  const { leafId } = await pi.send({ type: "get_entries" });
  await pi.call("edit", { path: "a", edits: [{ at: "1-7", newText: "" }] });
  await pi.call("edit", { path: "a", edits: [{ oldText: "absent", newText: "" }] });
  await pi.call("read", { path: "missing" });
  expect(await countsIn(pi)).toEqual(["84", "7", "1 of 2"]);
  await pi.stop();

  const resumed = await place.start({ args });
  expect(await countsIn(resumed)).toEqual(["84", "7", "1 of 2"]);
  await resumed.command(`/go-to ${leafId}`);
  expect(await countsIn(resumed)).toEqual(["84", "0", "0 of 0"]);
  await resumed.prompt("hello");
  expect(JSON.stringify(resumed.request())).not.toContain("not sent again");
});

it.each([
  ["a", { after: "50", move: "1-10" }, 10],
  ["a", { after: "end", paths: ["b"], move: "a:1-10" }, 10],
  ["a", { at: "row 2 ... row 5", newText: "" }, 4],
  ["a", { at: "1-3", indent: 1 }, 3],
  ["a", { at: "1-3", newText: "row 1\nnew\nrow 3" }, 1],
  ["a", { at: "row 77", newText: "" }, 0],
  ["a", { after: "50", copy: "1-10" }, 0],
  ["a", { oldText: "row 1\nrow 2\n", newText: "" }, 0],
  ["a", { oldText: "row", newText: "line", all: true }, 0],
  ["a.ipynb", { at: "cell=1", newText: "" }, 2],
  ["a.ipynb", { after: "cell=2", move: "cell=1" }, 2],
  ["a.ipynb", { at: "cell=1", oldText: "x", newText: "w" }, 0],
])("counts the lines of %s that %j does not retype", async (path, edit, lines) => {
  const { engine, read } = project({ a: ROWS, "a.ipynb": notebookOf(["x\ny", "z"]) });
  await read(path);
  const { details } = await engine.edit("edit", { path, edits: [edit] });
  expect(details.files.reduce((sum, { unquoted = 0 }) => sum + unquoted, 0)).toBe(lines);
});
