import { expect, it } from "vitest";
import { compilePi } from "../support/bun.ts";
import { workplace } from "../support/pi.ts";

const onBun = compilePi();

it("keeps a parser warm on Bun, for names and for syntax notes", async () => {
  const pi = await workplace({
    "a.ts": "function f() {\n}\n",
    "a.yml": "a:\n  b: 1\n",
    "a.json": '{\n"a": 1\n}',
  }).start(onBun);
  expect((await pi.call("read", { path: "a.ts:f" })).text).toContain("function f()");
  expect((await pi.call("read", { path: "a.yml:a.b" })).text).toContain("b: 1");
  expect((await pi.call("read", { path: "a.json:a" })).text).toContain('"a": 1');
  const result = await pi.call("edit", { path: "a.ts", edits: [{ oldText: "}\n", newText: "" }] });
  expect(result.text).toContain('unclosed "{"');
});
