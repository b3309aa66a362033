import { crc32, deflateSync, gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { firstLineEdits, workplace } from "../../../support/pi.ts";

function onePixelPng() {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const frame = Buffer.alloc(body.length + 8);
    frame.writeUInt32BE(data.length);
    body.copy(frame, 4);
    frame.writeUInt32BE(crc32(body), body.length + 4);
    return frame;
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000001000000010800000000", "hex")),
    chunk("IDAT", deflateSync(Buffer.from([0, 128]))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

it("reads a file and changes it with each editor, with nothing on stderr", async () => {
  const place = workplace({ "a.txt": "\uFEFF0\r\nrest" });
  const pi = await place.start();
  for (const [index, tool] of ["edit", "quick_edit", "target_edit"].entries()) {
    const args = firstLineEdits("a.txt", await pi.tag("a.txt"), `${index}`, `${index + 1}`)[tool];
    const { text, details } = await pi.call(tool, args);
    expect(text).toMatch(/^\[a\.txt#[0-9A-F]{16}\]\n/);
    expect(details.diff).toContain(`+1 ${index + 1}`);
    expect(place.get("a.txt")).toBe(`\uFEFF${index + 1}\r\nrest`);
  }
  expect(pi.stderr + pi.told()).toBe("");
});

it("lands parallel first calls, with Pi's own write among them", async () => {
  const place = workplace({ "a.txt": "p\nq\nr\n" });
  const pi = await place.start();
  const results = await pi.calls([
    { tool: "read", args: { path: "." } },
    { tool: "edit", args: { path: "a.txt", edits: [{ oldText: "p", newText: "P" }] } },
    { tool: "quick_edit", args: { path: "a.txt", edits: [{ start: 2, expectedStartLine: "q", lines: ["Q"] }] } },
    { tool: "target_edit", args: { path: "a.txt", ops: [{ type: "replace", target: "r", replacement: "R" }] } },
    { tool: "write", args: { path: "b.txt", content: "b" } },
  ]);
  expect(results.filter((result) => result.isError)).toEqual([]);
  expect(place.get("a.txt")).toBe("P\nQ\nR\n");
});

it("sees arguments before Pi's coercion does", async () => {
  const place = workplace({ "a.txt": "a\nb\n" });
  const pi = await place.start();
  const quick = (edit) =>
    pi.call("quick_edit", { path: "a.txt", edits: [{ start: 1, expectedStartLine: "a", ...edit }] });
  for (const edit of [{ lines: ["x", null] }, { lines: ["x"], end: 1.5 }, { lines: null }])
    expect((await quick(edit)).text).toMatch(/^Nothing written\./);
  const nulled = await pi.call("target_edit", {
    path: "a.txt",
    ops: [{ type: "replace", target: "a", replacement: null }],
  });
  expect(nulled.text).toMatch(/^Nothing written\./);
  expect(place.get("a.txt")).toBe("a\nb\n");

  await quick({ lines: '["x","y"]', start: "1", end: null, expectedStartLineMatch: "" });
  expect(place.get("a.txt")).toBe("x\ny\nb\n");
  const read = await pi.call("read", { path: "a.txt", selector: "", ranges: null, offset: null, limit: 0 });
  expect(read.text).toMatch(/\n1:x\n2:y\n3:b$/);
});

it("gives an image just as Pi's own read does", async () => {
  const place = workplace({ "dot.png": onePixelPng() });
  const [ours, stock] = [await place.start(), await place.start({ extensions: [] })];
  const { content } = await ours.call("read", { path: "dot.png" });
  expect(content.map((block) => block.type)).toContain("image");
  place.put("dot.png.gz", gzipSync(place.bytes("dot.png")));
  expect((await ours.call("read", { path: "dot.png.gz" })).text).toContain("image file dot.png.gz [image/png]");
  expect(content).toEqual((await stock.call("read", { path: "dot.png" })).content);
});

it("gives scripts the raw text, and lets them edit", async () => {
  const place = workplace(
    { "a.txt": "one\r\n", "b.txt": "b\n" },
    { "settings.json": '{ "compaction": { "keepRecentTokens": 1 } }' },
  );
  const pi = await place.start({ args: ["--no-session", "--tools", "read,edit,quick_edit,codemode"] });
  const tag = await pi.tag("b.txt");
  const code = `
    await tools.quick_edit(${JSON.stringify(firstLineEdits("a.txt", "", "one", "two").quick_edit)});
    await tools.edit(${JSON.stringify(firstLineEdits("b.txt", tag, "b", "B").edit)});
    return JSON.stringify(await tools.read({ path: "a.txt" }));`;
  expect((await pi.call("codemode", { code })).text).toContain(JSON.stringify("two\r\n"));
  expect(place.get("b.txt")).toBe("B\n");
  await pi.prompt("hello");
  expect((await pi.send({ type: "compact" })).details.modifiedFiles).toEqual(["a.txt", "b.txt"]);
});

it("asks for strict sampling on read only", async () => {
  const tools = await (await workplace().start()).tools();
  const strict = ["read", "edit"].filter((name) => tools[name].constrainedSampling);
  expect(strict).toEqual(["read"]);
  expect(JSON.stringify(tools.read.parameters)).not.toMatch(/anyOf|minimum|maxItems/);
});

it("runs the calls of one message in order when one is an edit", async () => {
  const pi = await workplace().start();
  const results = await pi.calls([
    { tool: "bash", args: { command: "sleep 0.1; mkdir made" } },
    { tool: "write", args: { path: "made/a.txt", content: "one\n" } },
    { tool: "edit", args: { path: "made/a.txt", edits: [{ oldText: "one", newText: "two" }] } },
    { tool: "bash", args: { command: "cat made/a.txt" } },
  ]);
  expect(results.filter((result) => result.isError)).toEqual([]);
  expect(results[3].text.trim()).toBe("two");
});
