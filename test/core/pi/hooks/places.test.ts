import { expect, it } from "vitest";
import { EXAMPLES } from "../../../support/docs.ts";
import { workplace } from "../../../support/pi.ts";

const INI = "[web]\nport=80\n\n[db]\nport=5432\n\n[old]\nport=1\n";

it.each([
  ["with locate", "ini", "db"],
  ["with only lines for read", "{ ...ini, locate: undefined }", "section=db"],
])("a plugin on the public API teaches read and edit a name, %s", async (_, plugin, name) => {
  const { code } = EXAMPLES.find(({ file }) => file === "ini.ts");
  const config = `import { ini } from "./ini.ts";\nexport default { plugins: [${plugin}] };`;
  const place = workplace({ "a.ini": INI }, { "ini.ts": code, "plugins.config.ts": config });
  const pi = await place.start();
  const edit = (...edits) => pi.call("edit", { path: "a.ini", edits });
  expect((await edit({ at: "section=none", newText: "" })).text).toContain("ini: send the name of one section");
  await edit({ before: "section=web", move: name }, { at: "section=old", newText: "" });
  expect(place.get("a.ini")).toBe("[db]\nport=5432\n\n[web]\nport=80\n");
  expect((await pi.call("read", { path: "a.ini", selector: "section=web" })).text).toContain("4:[web]\n5:port=80");
});
