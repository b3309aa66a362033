import { chmodSync, existsSync, statSync } from "node:fs";
import { expect, it } from "vitest";
import { project, refusalOf } from "../../support/project.ts";

const CART = `import { price } from './prices'

export function total(items) {
  let sum = 0
  for (const item of items) {
    sum += price(item, 'net')
  }
  console.log(sum)
  return sum
}

export function count(items) {
  return items.length
}
`;
const LOST = "Nothing written. cart.js has changed since that edit, and the edited lines cannot be found for certain.";

async function edited(oldText, newText, text = CART) {
  const p = project({ "cart.js": text });
  await p.call("edit", { path: "cart.js", edits: [{ oldText, newText }] });
  return { ...p, change: (change) => p.put("cart.js", change(p.get("cart.js"))) };
}

/** Adds a header, and changes quotes, semicolons, wrapping and endings, on all lines but those that end in a semicolon. */
const format = (text) =>
  `// formatted\n${text}`
    .replaceAll("'", '"')
    .replace(/^( *(?:import|let|sum|return) .*[^;{(\n])$/gm, "$1;")
    .replace('(item, "net")', '(\n      item,\n      "net",\n    )')
    .replaceAll("\n", "\r\n");

it.each([
  ["a replacement", "let sum = 0", "let sum = 1;"],
  ["an insertion", "  return items.length", "  check(items);\n  return items.length"],
  ["a deletion", "  console.log(sum)\n", ""],
  ["a new blank line", "  console.log", "\n  console.log"],
  ["a change of the first line", "import { price } from './prices'", "import * as all from `x`;"],
])("undoes and redoes %s after a formatter has touched the lines around it", async (_, oldText, newText) => {
  const p = await edited(oldText, newText);
  p.change(format);
  const formatted = p.get("cart.js");
  await p.engine.undo();
  const unformatted = (text) =>
    text
      .replace("// formatted", "")
      .replace(/[\r;,'"]|\n {4,}/g, "")
      .trim();
  expect(unformatted(p.get("cart.js")).replace("itemnet", "item net")).toBe(unformatted(CART));
  expect(p.get("cart.js")).toContain(oldText.replaceAll("\n", "\r\n"));
  p.change((text) => `${text}// more\r\n`);
  await p.engine.undo("redo");
  expect(p.get("cart.js")).toBe(`${formatted}// more\r\n`);
});

it.each([
  ["the edited line was changed", (text) => text.replace("sum = 1", "sum = 2")],
  ["its function was copied", (text) => text + text],
  ["only a like line elsewhere is left", (text) => `${text.replace("sum = 1", "sum = 2")}  let sum = 1\nend\n`],
  ["the line was doubled", (text) => text.replace("  let sum = 1\n", "$&$&")],
])("refuses if %s", async (_, change) => {
  const p = await edited("let sum = 0", "let sum = 1");
  p.change(change);
  const left = p.get("cart.js");
  expect([await refusalOf(p.engine.undo()), p.get("cart.js")]).toEqual([LOST, left]);
});

it.each([
  ["a line has taken their place", (text) => text.replace("  return sum", "  audit()\n$&")],
  ["a bracket has come beside the gap", (text) => text.replace("  return sum", "}\n$&")],
  ["the lines around are indented anew", (text) => text.replace("  return sum", "    return sum")],
])("does not put deleted lines back if %s", async (_, change) => {
  const p = await edited("  console.log(sum)\n", "");
  p.change(change);
  expect(await refusalOf(p.engine.undo())).toBe(LOST);
});

it("does not go by one side alone once the edited line has a new copy", async () => {
  const p = await edited("start()", "step()", "{\nstart()\nstep()\n");
  p.change((text) => `${text}step()\n`);
  expect(await refusalOf(p.engine.undo())).toBe(LOST);
});

it("tells like lines apart by what lies further off", async () => {
  const block = (name, value) =>
    `[${name}]\ndescription = the same long text in each\nretries = ${value}\nsame = again and again\n`;
  const p = await edited(block("b", 1), block("b", 2), block("a", 2) + block("b", 1) + block("c", 2));
  p.change((text) => text.replaceAll("same = ", "same="));
  await p.engine.undo();
  expect(p.get("cart.js").match(/retries.*/g)).toEqual(["retries = 2", "retries = 1", "retries = 2"]);
});

it("redoes in the order of the edits, until a new edit is made", async () => {
  const p = await edited("0", "1", "0\n");
  await p.call("edit", { path: "cart.js", edits: [{ oldText: "1", newText: "2" }] });
  const texts = [];
  for (const direction of ["undo", "undo", "redo", "redo", "undo"])
    texts.push((await p.engine.undo(direction)) && p.get("cart.js"));
  expect(texts.join("")).toBe("1\n0\n1\n2\n1\n");
  await p.call("edit", { path: "cart.js", edits: [{ oldText: "1", newText: "3" }] });
  expect(await refusalOf(p.engine.undo("redo"))).toBe("There is no edit to redo.");
});

it("makes a created file again, with its mode, but never over another", async () => {
  const p = project();
  await p.call("edit", { path: "bin/run", edits: [{ after: "end", newText: "go" }] });
  chmodSync(p.path("bin/run"), 0o775);
  expect([(await p.engine.undo()).text, existsSync(p.path("bin"))]).toEqual(["[bin/run: removed]", false]);
  await p.engine.undo("redo");
  expect([p.get("bin/run"), statSync(p.path("bin/run")).mode & 0o777]).toEqual(["go\n", 0o775]);
  await p.engine.undo();
  p.put("bin/run", "");
  expect(await refusalOf(p.engine.undo("redo"))).toBe("Nothing written. bin/run has changed since that edit.");
});
