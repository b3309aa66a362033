import { expect, it } from "vitest";
import { workplace } from "../support/pi.ts";
import { reply, serve } from "../support/server.ts";
import { agentWith, fixture } from "./support.ts";

const MENU = "MENU\nsoup\npie\n";

it("runs a projector, an opener, an editor and a guard", async () => {
  const files = { "a.menu": MENU, "draft.menu": MENU, "a.lock": "a\n", "a.signed": "fruit\r\nSigned\r\n" };
  const place = workplace(files, agentWith("own-plugins.config.ts"));
  const { origin } = await serve({ "/kitchen/today": reply(MENU, { "content-type": "text/x-menu" }) });
  const pi = await place.start({ after: [fixture("extension.ts")] });
  const read = async (path, rest) => (await pi.call("read", { path, ...rest })).text;
  const add = async (path, heading, lines) => (await pi.call("add_under", { path, heading, lines })).text;

  expect(await read("a.menu")).toMatch(/menu card.*\n2 courses: soup, pie\n.*its facts.*\n.*the first dish.*dish=1/);
  expect(await read("a.menu:facts")).toContain("\na.menu,14 bytes,77,true,true,0,git");
  expect(await read("a.menu:dish=2")).toContain("\n* pie");
  expect(await read("a.menu:first")).toMatch(/#\w{16}\]\n2:soup\n\[/);
  expect(await read("a.menu:inner")).toMatch(/soup\n.*pie/);
  expect(await read("a.menu", { offset: 3 })).toContain("\n3:pie");
  expect(await read("draft.menu")).toContain("it is a draft.");
  expect(await read(`${origin}/kitchen`)).toContain("2 courses");

  expect(await add("a.lock", "a", ["b"])).toContain("it is a lock file.");
  expect(await add("a.signed", "fruits", ["fig"])).toMatch(/no such heading\. 1:fruit: .*column 6.* See read \{/);
  expect(await add("a.signed", "fruit", ["2:fig", "3:lime"])).toMatch(/^Nothing written/);
  expect(await add("a.signed", "Signed", ["me"])).toContain("it would lose its signature.");
  expect(await read("a.signed")).toMatch(/^\[.*, signed, lines 1,2.*\]\n/);
  const written = await add("a.signed", "fruit", '["fig\\nlime"]');
  expect(written).toMatch(/^\[.*, signed, written.*\]\n/);
  expect(written).toContain("under changed a.signed (CRLF) at 1 -1 +3.");
  expect(place.get("a.signed")).toBe("FRUIT\r\nfig\r\nlime\r\nSigned\r\n");
  expect(pi.stderr + pi.told()).toBe("");

  await pi.command("/undo-edit");
  expect(place.get("a.signed")).toBe(files["a.signed"]);
});

const FACTORIES = "archive directory githubPr html line notebook outline pdf sqlite syntax tagged target url";

it.each([
  ["pi-splice", `default defineConfig lazy clip count formatBytes ${FACTORIES}`],
  ["pi-splice/editing", "closeLines describeDifference quoteLine refuseCopiedNumbers splitLines"],
  ["pi-splice/testing", "testProjector"],
])("%s exports its functions", async (entry, names) => {
  const module = await import(entry);
  expect(names.split(" ").filter((name) => typeof module[name] !== "function")).toEqual([]);
});

const HUNKS = [{ start: 2, removed: 1, added: 3 }];
const ranges = (text) => text.split(",").map((range) => range.split("-").map(Number));

it.each([
  ["invertHunks", [HUNKS], [{ start: 2, removed: 3, added: 1 }]],
  ["mapRanges", [HUNKS, ranges("1-4")], ranges("1-1,5-6")],
  ["mapSpan", [HUNKS, 3, 2], 5],
  ["mergeRanges", [ranges("4-6,1-3")], ranges("1-6")],
  ["subtractRanges", [ranges("1-6"), ranges("2-3")], ranges("1-1,4-6")],
  ["formatRanges", [ranges("1-1,4-6")], "1,4-6"],
  ["unescapeOnce", ["a\\nb"], "a\nb"],
  ["usesEscapesOf", ["a\\nb", "c\\nd"], true],
])("the editing helper %s takes and gives what it did", async (name, args, result) => {
  const editing = await import("pi-splice/editing");
  expect(editing[name](...args)).toEqual(result);
});
