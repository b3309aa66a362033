import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { workplace } from "../support/pi.ts";
import { agentWith, conversationIn, fixture } from "./support.ts";

const bench = (...args) =>
  execFileSync(process.execPath, ["bench/cli.ts", ...args, "--dir", fixture("bench")], { stdio: "pipe" }).toString();

it("resumes a conversation, with its tags, seen lines and a plugin's journal", async () => {
  const place = workplace(
    {
      "days.txt": "Monday\nnoon\ntue\nwed\nthu\nfri\nsat\nsun\n",
      "dos.txt": "\uFEFFzero\r\none\r\n2\r\nthree",
      "list.txt": "FRUIT\nfig\nbread\n",
      "undone.txt": "kept\n",
    },
    agentWith("own-plugins.config.ts"),
  );
  place.agent.put("saved/talk.jsonl", conversationIn(place.cwd));
  const pi = await place.start({ args: ["--session", place.agent.path("saved/talk.jsonl")] });
  const change = (path, tag, startLine, line) =>
    pi.call("edit", { files: [{ path, tag, edits: [{ startLine, deleteCount: 1, newLines: [line] }] }] });

  // The first tag of days.txt is from before a compaction and an edit, and saw lines 1-4.
  expect((await change("days.txt", "795A12BCF5E13804", 7, "Sunday")).text).toMatch(/not seen/);
  await change("days.txt", "795A12BCF5E13804", 3, "Wednesday");
  await change("days.txt", "F0AE482EC164FA06", 2, "midday");
  expect(place.get("days.txt")).toBe("Monday\nmidday\ntue\nWednesday\nthu\nfri\nsat\nsun\n");
  // Each of the other two editors has written to dos.txt since this tag.
  await change("dos.txt", "E44B70DF59213BF2", 3, "3");
  expect(place.get("dos.txt")).toBe("\uFEFFzero\r\none\r\n2\r\n3");
  await change("undone.txt", "78051FAADE059D70", 1, "changed");
  expect(place.get("undone.txt")).toBe("changed\n");

  const { text } = await pi.call("add_under", { path: "list.txt", heading: "bread", lines: ["rye"] });
  expect(text).toContain("headings so far: fruit, bread.");

  // Both read the stored calls and their details.
  await pi.send({ type: "export_html", outputPath: place.path("talk.html") });
  const exported = atob(/id="session-data"[^>]*>([^<]+)/.exec(place.get("talk.html"))[1]);
  expect(exported).toContain("2 courses: soup, pie");
  place.agent.put("settings.json", '{ "compaction": { "keepRecentTokens": 1 } }');
  await pi.command("/reload-now");
  const { details } = await pi.send({ type: "compact" });
  expect(details.modifiedFiles).toEqual(["days.txt", "dos.txt", "list.txt", "undone.txt"]);
  expect(pi.stderr + pi.told()).toBe("");
});

it("loads a config that has every key, option and bound, and follows it", async () => {
  const place = workplace(
    {
      "long.txt": "x\n".repeat(20),
      "legacy/a.txt": Buffer.from("caf\xE9\n", "latin1"),
      "a.html": "<h1>Title</h1>\n",
      "a.json": "[1]\n",
    },
    { ...agentWith("plugins.config.ts"), "settings.json": '{ "betterReadEdit": { "avoidModels": ["nobody/*"] } }' },
  );
  const pi = await place.start();
  const read = async (path) => (await pi.call("read", { path })).text;
  expect(pi.stderr + pi.told()).toBe("");

  const rows = (await read("long.txt")).split("\n").slice(1, -1);
  expect([rows.length, rows.filter((row) => row.includes(":"))]).toEqual([12, [" 1:x", " 5:x", "10:x"]]);
  expect(await read("legacy/a.txt")).toContain("café");
  expect(await read("a.html")).toContain("<h1>");
  expect(await read("legacy")).not.toContain("a.txt");
  const broken = await pi.call("edit", { path: "a.json", edits: [{ oldText: "]", newText: "" }] });
  expect([broken.text, place.get("a.json")]).toEqual([expect.stringContaining("syntax"), "[1]\n"]);

  expect(await pi.command("/splice plugins")).toContain("tagged");
  await pi.send({ type: "set_model", provider: "scripted", modelId: "other" });
  expect(Object.keys(await pi.tools()).filter((name) => name.includes("edit"))).toEqual(["target_edit"]);
});

it("verifies a bench run and its bundle", () => {
  const output = bench("verify");
  expect(output.match(/14 trials rescored/g)).toHaveLength(2);
  expect(output).toContain("The bundle agrees with its run.");
});

it("takes the live bench's flags", () => {
  const flags = "--model scripted/solver --fixture crlf --trials 2 --seed 3 --timeout 9 --max-calls 9 --dry-run";
  expect(bench("live", ...flags.split(" "))).toContain("[4/4] scripted/solver crlf");
});
