// Real compilers and formatters between two edits cost no refusal, and no edit lands elsewhere.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { sawShell } from "../../../core/watch/other-tools.ts";
import { has } from "../../support/programs.ts";
import { tagIn } from "../../support/project.ts";
import { editing } from "./support.ts";

const BIN = fileURLToPath(new URL("../../../node_modules/.bin", import.meta.url));

async function run({ cwd, engine }, command) {
  const env = { ...process.env, PATH: `${BIN}:${process.env.PATH}` };
  const { stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: "utf8" });
  await sawShell(command, stdout + stderr, engine.registry);
  return stdout + stderr;
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join("");

describe.each([
  [
    "gcc",
    "a.c",
    "gcc -fsyntax-only a.c",
    /a\.c:(\d+):\d+: error/,
    (n) => `int f${n}(void) {\n  return ${n};\n}\n`,
    "//",
  ],
  ["python3", "a.py", "python3 a.py", /.*line (\d+)/s, (n) => `def f${n}():\n  return ${n};\nf${n}()\n`, "#"],
  ["node", "a.ts", "tsc --noEmit a.ts", /a\.ts\((\d+)/, (n) => `function f${n}() {\n  return ${n};\n}\n`, "//"],
])("with %s and %s", (program, path, command, position, func, comment) => {
  const text = times(30, func);
  const broken = text.replace("return 17;", "return oops;");
  const fix = async (place) => ({ at: position.exec(await run(place, command))[1], newText: "  return 17;" });

  it.runIf(has(program))("read, compile and fix lands", async () => {
    const place = editing({ [path]: broken });
    await place.look();
    await place.send(await fix(place));
    expect(place.text()).toBe(text);
  });

  it.runIf(has(program))("the compiler's number lands under the newest tag, and not under an older", async () => {
    const place = editing({ [path]: broken });
    const old = await place.look();
    const tag = tagIn(await place.send({ before: "1", newText: `${comment} a\n${comment} b` }));
    const edit = await fix(place);
    await place.send({ at: "5", newText: "  return 0;" }, { tag: old });
    expect(await place.refusal(edit, { tag: old })).toContain("two places");
    await place.send(edit, { tag });
    expect(place.text()).toBe(`${comment} a\n${comment} b\n${text.replace("return 2;", "return 0;")}`);
  });
});

it("a line is followed though wrapping has made another like its neighbour", async () => {
  const call = `go(${times(12, (n) => `"argument ${n}", `)}0);`;
  const place = editing({ "a.js": `${call}\n` });
  await run(place, "biome format --write a.js");
  place.put("a.js", `${place.text()}old();\n${call.replaceAll("argument", "parameter").replace("go", "run")}\n`);
  const tag = await place.look();
  await run(place, "biome format --write a.js");
  await place.send({ at: "16", newText: "fresh();" }, { tag });
  expect(place.text()).toContain(");\nfresh();\nrun(\n");
});

it("read, edit, format and edit lands, though both neighbours of the line were wrapped", async () => {
  const place = editing({ "a.js": times(30, (n) => `function f${n}() {\n\treturn ${n};\n}\n`) });
  const tag = await place.look();
  const long = (name) => `\t${name}(${times(12, (n) => `'argument ${n}', `)}0)`;
  await place.send([
    { before: "5", newText: long("above") },
    { after: "5", newText: long("below") },
  ]);
  expect(await run(place, "biome format --write a.js")).toContain("Fixed 1 file");
  await place.send(
    [
      { at: "5", newText: "\tgo();" },
      { after: "60", newText: "go();" },
    ],
    { tag },
  );
  expect(place.text()).toMatch(/\t\);\n\tgo\(\);\n\tbelow\(\n.*\treturn 20;\n}\ngo\(\);\nfunction f21/s);
});
