import { expect, it } from "vitest";
import { entriesOf, tarOf, zipOf } from "../../support/archives.ts";
import { project } from "../../support/project.ts";

const CODE = "import os\r\rdef f():\r    return 1\r\rdef g():\r    return 2\r";

it.each([
  ["loaded", {}],
  ["streamed", { bounds: { taggedBytes: 8 } }],
])("numbers the lines of a %s file that ends them in CR", async (_, config) => {
  const { read } = project(
    { "a.py": CODE, "a.zip": zipOf(entriesOf({ "a.py": CODE })), bar: "1%\r9%\rdone\n" },
    config,
  );
  expect(await read("a.py:3-4")).toContain("\n3:def f():\n4:    return 1\n");
  expect(await read("a.py", { ranges: "-1" })).toContain("]\n7:    return 2");
  expect(await read("a.py:symbol=g")).toContain("]\n6:def g():\n7:    return 2");
  for (const path of ["a.py", "a.zip"]) expect(await read(path, { find: "return 2" })).toContain("7:    return 2");
  expect(await read("bar")).toContain("1:1%\r9%\rdone");
});

it("keeps CR endings through a move by name, typed CRs and an undo after another's change", async () => {
  const place = project({ "a.py": CODE });
  expect(await place.read("a.py:raw")).toBe(CODE);
  const edit = (edits) => place.call("edit", { path: "a.py", edits });
  expect(await edit([{ before: "f", move: "g" }])).toContain("[CR kept]");
  expect(place.get("a.py")).toBe("import os\r\rdef g():\r    return 2\r\rdef f():\r    return 1\r");
  await place.engine.undo();
  expect(place.get("a.py")).toBe(CODE);
  await edit([{ oldText: "f():\n    return 1", newText: "h():\r    x = 3\r\n    return x" }]);
  expect(place.get("a.py")).toBe(CODE.replace("f():\r    return 1", "h():\r    x = 3\r    return x"));
  place.put("a.py", `# top\r${place.get("a.py")}`);
  await place.engine.undo();
  expect(place.get("a.py")).toBe(`# top\r${CODE}`);
});

it("reads a log with runs of NULs as text, and padded binary data as binary", async () => {
  const gap = "\0".repeat(512);
  const files = { log: `one\n${gap}two\n${gap}`, tar: tarOf(entriesOf({ a: "line\n".repeat(2000) })), zeros: gap };
  const { read } = project(files, { disable: ["archive"] });
  expect(await read("log", { find: "two" })).toContain("[1 hit]");
  for (const path of ["tar", "zeros"]) expect(await read(path)).toContain("binary data");
});
