import { cpSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { workplace } from "../support/pi.ts";
import { fixture } from "./support.ts";

/** The project, conversation and write log as a kill in the last call left them. */
async function resume() {
  const place = workplace();
  const restore = (name, to) => {
    const bytes = readFileSync(fixture(`places/${name}`), "latin1");
    place.agent.put(to, Buffer.from(bytes.replaceAll("{{PROJECT}}", JSON.stringify(place.cwd).slice(1, -1)), "latin1"));
  };
  cpSync(fixture("places/project"), place.cwd, { recursive: true });
  restore("conversation.jsonl", "saved/talk.jsonl");
  for (const shelf of ["active", "done"])
    for (const name of readdirSync(fixture(`places/write-log/${shelf}`)))
      restore(`write-log/${shelf}/${name}`, `pi-splice-log/${shelf}/${name}`);
  // Recovery leaves a file alone if it was modified long after the call was logged.
  const killedAt = new Date(Number.parseInt(readdirSync(fixture("places/write-log/active"))[0], 10));
  for (const name of ["first.txt", "second.txt"]) utimesSync(place.path(name), killedAt, killedAt);
  return { place, pi: await place.start({ args: ["--session", place.agent.path("saved/talk.jsonl")] }) };
}

it.each(["whole", "shrunk"])("recovers the interrupted call, and undoes the finished ones, %s", async (form) => {
  const { place, pi } = await resume();
  const isShrunk = () => readdirSync(place.agent.path("pi-splice-log/done")).every((name) => name.endsWith(".shrunk"));
  if (form === "shrunk") await vi.waitUntil(isShrunk, 30_000);
  expect([place.get("first.txt"), place.get("second.txt")]).toEqual(["one\n", "a long line to tear\n"]);
  expect(pi.told()).toContain("interrupted");

  await pi.command("/undo-edit");
  expect(place.get("menu.txt")).toBe("\uFEFFsoup\r\npie\r\nfig\r\n");
  expect(readdirSync(place.cwd)).not.toContain("new");
  for (let calls = 0; calls < 3; calls++) await pi.command("/undo-edit");
  expect(place.get("brew.ipynb")).toContain("steep()");
  expect(place.get("kettle.py")).toBe(
    "def fill():\n    return 1\n\n\ndef boil():\n    return 2\n\n\ndef pour():\n    return 3\n",
  );
  expect(place.get("days.txt")).toBe("mon\ntue\nwed\nthu\nfri\nsat\nsun\n");
});

it("resumes with what reads, results, refusals and grep had shown", async () => {
  const { place, pi } = await resume();
  const edit = async (path, edits, tag) => (await pi.call("edit", { path, tag, edits })).text;

  // This tag is older than an insertion. A read showed lines 1-4 under it, and a refusal line 7.
  const tag = "795A12BCF5E13804";
  expect(await edit("days.txt", [{ at: "5", newText: "" }], tag)).toContain("not seen");
  await edit(
    "days.txt",
    [
      { at: "3", newText: "Wednesday" },
      { at: "7", newText: "" },
    ],
    tag,
  );
  expect(place.get("days.txt")).toBe("mon\nnoon\ntue\nWednesday\nthu\nfri\nsat\n");

  expect(await edit("kettle.py", [{ at: "fill", newText: "def fill():\n    return 0" }])).toContain("not seen");
  await edit("kettle.py", [{ at: "boil", newText: "def boil():\n    return 100" }]);
  expect(place.get("kettle.py")).toContain("return 100");

  expect(await edit("tea.conf", [{ at: "3", newText: "" }])).toContain("not seen");
  await edit("tea.conf", [{ at: "2", newText: "" }]);
  expect(place.get("tea.conf")).toBe("leaf = green\nminutes = 3\ncups = 2\n");

  await edit("brew.ipynb", [{ at: "cell=2", newText: "pour()" }]);
  expect(JSON.parse(place.get("brew.ipynb")).cells.map(({ source }) => source.join(""))).toEqual(["heat()", "pour()"]);
});
