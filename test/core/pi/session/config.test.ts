import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { configOf, firstLineEdits, piExample, workplace } from "../../../support/pi.ts";
import { piCli } from "../../../support/scripted/rpc.ts";
import { PACKAGE_ROOT, SCRIPTED_MODEL } from "../../../support/scripted/scripted-pi.ts";

const CONFIG = ".pi/plugins.config.ts";
const shout = (name, suffix = "") => `{
  name: "${name}", api: 1, summary: "shouted text", match: { extensions: [".shout"] },
  bounds: { inputBytes: 100, outputBytes: 100, timeoutMs: 5000 },
  project: async (input) => ({ text: (await input.text()).toUpperCase() + "${suffix}" }),
}`;
const packageOf = (plugin) =>
  `export default (pi) => { pi.events.on("pi-splice:plugins", ({ add }) => add(${plugin})); };`;

describe("a cloned project's config", () => {
  const marking = `import { writeFileSync } from "node:fs";\nwriteFileSync("ran", "");\n${configOf('{ disable: ["tagged"] }')}`;

  it("does not run until the project is trusted", async () => {
    const place = workplace({ [CONFIG]: marking });
    const first = await place.start();
    expect(await first.tools()).toHaveProperty("edit");
    await first.command("/reload-now");
    expect(existsSync(place.path("ran"))).toBe(false);
    expect(first.told()).toMatch(
      /plugins\.config\.ts was not run.*not in force.*a trusted session is not enough.*\/trust/,
    );

    place.trust();
    const second = await place.start();
    expect(await second.tools()).not.toHaveProperty("edit");
    expect(existsSync(place.path("ran"))).toBe(true);
    expect(second.told() + second.stderr).toBe("");
  });

  it.each([
    ["Pi could not ask", { ".pi/settings.json": "{}" }, undefined, []],
    ["the user said no", {}, false, []],
    ["a flag says no", {}, true, ["--no-approve"]],
  ])("does not run when %s", async (_, files, decision, flags) => {
    const place = workplace({ [CONFIG]: marking, ...files });
    if (decision !== undefined) place.trust(decision);
    const pi = await place.start({ args: ["--no-session", ...flags] });
    expect(await pi.tools()).toHaveProperty("edit");
    expect(existsSync(place.path("ran"))).toBe(false);
    expect(pi.told()).toContain("This session is untrusted");
  });

  it("runs for a user who trusts every project, unless this one was refused", async () => {
    const place = workplace({ [CONFIG]: marking }, { "settings.json": '{ "defaultProjectTrust": "always" }' });
    expect(await (await place.start()).tools()).not.toHaveProperty("edit");
    place.trust(false);
    expect(await (await place.start()).tools()).toHaveProperty("edit");
  });

  it("is reported on stderr in print mode, with a way to trust it that works there", () => {
    const place = workplace({ [CONFIG]: marking });
    const args = [
      piCli(),
      "--model",
      "scripted/main",
      "-e",
      SCRIPTED_MODEL,
      "-e",
      PACKAGE_ROOT,
      "--approve",
      "-p",
      "hi",
    ];
    const env = { ...process.env, PI_OFFLINE: "1", PI_CODING_AGENT_DIR: place.agent.cwd };
    const print = () => spawnSync(process.execPath, args, { cwd: place.cwd, env, encoding: "utf8" });
    const advice = expect.stringContaining("pass --approve and give the project a .pi/settings.json");
    expect(print()).toMatchObject({ stdout: "done\n", stderr: advice });
    expect(existsSync(place.path("ran"))).toBe(false);
    place.put(".pi/settings.json", "{}");
    expect(print()).toMatchObject({ stdout: "done\n", stderr: "" });
    expect(existsSync(place.path("ran"))).toBe(true);
  });

  it("runs when Pi's own question was answered for this run", async () => {
    const place = workplace({ [CONFIG]: marking, ".pi/settings.json": "{}" });
    const pi = await place.start({ args: ["--no-session", "--approve"] });
    expect(await pi.tools()).not.toHaveProperty("edit");
  });
});

it("lays the project's config over the user's, and rereads both on reload", async () => {
  const place = workplace(
    { "a.shout": "hi", "a.txt": "1\n2\n3\n", [CONFIG]: configOf(`{ plugins: [${shout("loud", "!")}] }`) },
    { "plugins.config.ts": configOf(`{ plugins: [${shout("shout")}], numberEvery: 3 }`) },
  );
  place.trust();
  const pi = await place.start();
  expect((await pi.call("read", { path: "a.shout" })).text).toBe("[a.shout: loud, read-only]\nHI!");
  expect((await pi.call("read", { path: "a.txt" })).text).toMatch(/\]\n1:1\n2\n3:3$/);
  expect((await pi.tools()).read.description).toContain("shouted text");

  place.put("settings.ts", "export const every: number = 1;");
  const imported = `import { every } from "../settings.ts";\n${configOf('{ disable: ["shout"], numberEvery: every }')}`;
  place.put(CONFIG, `\uFEFF${imported.replaceAll("\n", "\r\n")}`);
  await pi.command("/reload-now");
  expect((await pi.call("read", { path: "a.shout" })).text).toContain("1:hi");
  expect((await pi.call("read", { path: "a.txt" })).text).toMatch(/\n2:2\n/);

  place.put("settings.ts", "export const every: number = 3;");
  await pi.command("/reload-now");
  expect((await pi.call("read", { path: "a.txt" })).text).toMatch(/\n2\n/);
  expect(pi.told() + pi.stderr).toBe("");
});

it("changes a built-in plugin's bounds through its factory", async () => {
  const config = configOf("{ plugins: [line({ bounds: { fileBytes: 4 } })] }", "line");
  const place = workplace({ "a.txt": "hello\n" }, { "plugins.config.ts": config });
  const pi = await place.start();
  const { text } = await pi.call("quick_edit", firstLineEdits("a.txt", "", "hello", "bye").quick_edit);
  expect(text).toContain("over the limit of 4 bytes");
});

it.each([
  ["a syntax error", "export default {", /ParseError|Unexpected/],
  ["an exception", 'throw new Error("no luck");', /no luck/],
  ["a missing package", 'import x from "not-installed"; export default { plugins: [x()] };', /not-installed/],
  ["no default export", "export const plugins = [];", /must export an object/],
])("survives %s in a config, with the lower layers in force", async (_, config, fault) => {
  const place = workplace({ [CONFIG]: config }, { "plugins.config.ts": configOf('{ disable: ["target"] }') });
  place.trust();
  const pi = await place.start();
  expect(await pi.command("/splice plugins")).toMatch(/^(?!.*target:).*line:/s);
  expect(await pi.tools()).toHaveProperty("edit");
  expect(pi.told()).toContain(place.path(CONFIG));
  expect(pi.told()).toMatch(fault);
  expect(pi.told()).toContain("Editing is off for all but the config files");
});

it("warns of a config under a name that is not read", async () => {
  const place = workplace({ ".pi/plugins.config.js": "" }, { "plugin.config.ts": "" });
  const told = (await place.start()).told();
  for (const file of [place.path(".pi/plugins.config.js"), place.agent.path("plugin.config.ts")])
    expect(told).toContain(`${file} is not read. A config must be named plugins.config.ts.`);
});

it("names once a config that Pi's folder lies below", async () => {
  const place = workplace({ [CONFIG]: configOf('{ disable: ["tagged"] }'), "src/deep/a.txt": "" });
  place.trust();
  const pi = await place.start({ cwd: place.path("src/deep") });
  expect(await pi.tools()).toHaveProperty("edit");
  expect(pi.told()).toBe(
    `pi-splice: ${place.path(CONFIG)} is not in force, nor are its guards. It applies only when Pi starts in ${place.cwd}.`,
  );
});

it("leaves another extension its tool when an editor asks for the name", async () => {
  const config = configOf('{ plugins: [{ ...line(), tool: { ...line().tool, name: "hello" } }] }', "line");
  const pi = await workplace({}, { "plugins.config.ts": config }).start({ after: [piExample("hello.ts")] });
  expect(pi.told()).toContain("the tool name hello is taken");
  expect((await pi.call("hello", { name: "you" })).text).toContain("Hello, you");
});

describe("an installed package", () => {
  it("is told when it answers too late", async () => {
    const late = `export default (pi) => { pi.events.on("pi-splice:plugins", async ({ add }) => add(await ${shout("shout")})); };`;
    const place = workplace({ "package.ts": late });
    const pi = await place.start({ after: [place.path("package.ts")] });
    expect(pi.told()).toContain("plugin shout is not in force. Its package must call add() before any await.");
  });

  it("gives way to the same plugin in a config", async () => {
    const config = configOf(`{ plugins: [${shout("shout", "!")}] }`);
    const place = workplace(
      { "a.shout": "hi", "package.ts": packageOf(shout("shout")) },
      { "plugins.config.ts": config },
    );
    const pi = await place.start({ after: [place.path("package.ts")] });
    expect((await pi.call("read", { path: "a.shout" })).text).toMatch(/HI!$/);
    expect(pi.told()).toBe("");
  });

  it.each(["before", "after"])("is found when Pi loads it %s us, and again on reload", async (order) => {
    const place = workplace({ "a.shout": "hi", "package.ts": packageOf(shout("shout")) });
    const pi = await place.start({ [order]: [place.path("package.ts")] });
    expect((await pi.call("read", { path: "a.shout" })).text).toBe("[a.shout: shout, read-only]\nHI");
    await pi.command("/reload-now");
    expect((await pi.call("read", { path: "a.shout" })).text).toBe("[a.shout: shout, read-only]\nHI");
    expect(pi.told()).toBe("");
    expect(await pi.command("/splice")).toContain("Plugins from installed packages: shout.");
  });

  it("can add an editor and a guard, and a broken plugin costs only itself", async () => {
    const editor = `{
      name: "sort", api: 1, summary: "sorted lines",
      bounds: { fileBytes: 999, files: 1, changes: 1, argumentBytes: 999, plannedBytes: 999 },
      tool: { name: "sort", description: "Sort", parameters: { type: "object", properties: { path: { type: "string" } } } },
      paths: (args) => [args.path],
      plan: (_, [file]) => [{ file, change: file.document.splice([
        { startLine: 1, deleteCount: file.document.lineCount, newLines: file.document.text.trim().split("\\n").sort() },
      ]) }],
    }`;
    const guard = `{ name: "frozen", api: 1, summary: "frozen files", bounds: { timeoutMs: 5000 },
      check: ({ file }) => file.path === "frozen.txt" ? { veto: "it is frozen." } : undefined }`;
    const unbounded = '{ name: "wild", api: 1, summary: "wild", match: {}, project() {} }';
    const files = { "a.txt": "b\r\na\r\n", "frozen.txt": "b\na\n" };
    const place = workplace({ ...files, "package.ts": packageOf([editor, guard, unbounded].join(",")) });
    const pi = await place.start({ after: [place.path("package.ts")] });

    expect((await pi.call("sort", { path: "a.txt" })).isError).toBe(false);
    expect(place.get("a.txt")).toBe("a\r\nb\r\n");
    expect((await pi.call("sort", { path: "frozen.txt" })).text).toBe(
      "Nothing written. frozen.txt: frozen: it is frozen.",
    );
    expect(pi.told()).toMatch(/installed package: plugin wild: .*bounds/);

    await pi.command("/activate read,sort");
    expect(await pi.tools()).not.toHaveProperty("sort");
  });
});

it("says with /splice what is on, from which config, and which commands there are", async () => {
  const needy = shout("shout").replace("api: 1,", 'api: 1, needs: { programs: ["no-such-program"] },');
  const config = configOf(`{ plugins: [${needy}], disable: ["pdf"], models: [{ match: "main", editors: ["line"] }] }`);
  const place = workplace({ [CONFIG]: "" }, { "plugins.config.ts": config });
  const pi = await place.start();
  const status = await pi.command("/splice");
  expect(status).toContain('scripted/main gets read and quick_edit from pi-splice, by the models rule for "main".');
  expect(status).toContain("Reads text, images, shouted text, folders, ");
  expect(status).toContain(`Config files in force: ${place.agent.path("plugins.config.ts")}.\n`);
  expect(status).toContain(`${place.path(CONFIG)} was not run`);
  expect(status).toContain("shout needs the program no-such-program");
  expect(status).toMatch(/\/undo-edit +Take back.*\n\/redo-edit/);
  expect(status).not.toMatch(/pdf|reload-now/i);
  const shown = await pi.command("/splice shout");
  expect(shown).toContain(`shout: shouted text (${place.agent.path("plugins.config.ts")})`);
  expect(shown).toContain("inputBytes 100 bytes, outputBytes 100 bytes, timeoutMs 5000");
  expect(shown).toContain("programs: no-such-program (missing)");
  expect(await pi.command("/splice url")).toMatch(/url: .*\(built in\)\n.*\n.*network: public addresses/);
  expect(await pi.command("/splice core")).toContain("pageLines 2000");
  expect(await pi.command("/splice pdf")).toMatch(/^No plugin in force is named pdf\. Try plugins, core, shout/);
});
