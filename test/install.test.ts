// Everything here happens outside the checkout, on what a user would get.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { EXAMPLES } from "./support/docs.ts";
import { docx, paragraph } from "./support/office.ts";
import { firstLineEdits, workplace } from "./support/pi.ts";
import { folder } from "./support/project.ts";
import { piCli } from "./support/scripted/rpc.ts";
import { PACKAGE_ROOT } from "./support/scripted/scripted-pi.ts";
import { pdfOf } from "./support/writers/pdf-writer.ts";

const SLOW = 600_000;
const FILES = {
  "a.pdf": pdfOf(["Words on a page"]),
  "a.ts": "let one;\n",
  "a.docx": docx(paragraph("A letter")),
  "a.eml": "Subject: Hello\nContent-Type: text/html\n\n<p>A <b>note</b></p>\n",
};

const shelf = mkdtempSync(join(tmpdir(), "splice-install-"));
const source = join(shelf, "owner/pi-splice.git");
const tarball = { splice: join(shelf, "pi-splice-0.2.0.tgz"), eml: join(shelf, "pi-splice-eml-0.1.0.tgz") };

const run = (cwd, program, args, env) =>
  promisify(execFile)(program, args, {
    cwd,
    env: { ...process.env, npm_config_prefer_offline: "true", npm_config_audit: "false", ...env },
  }).catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)));

const piInstall = (place, what) =>
  run(place.cwd, process.execPath, [piCli(), "install", what], { PI_CODING_AGENT_DIR: place.agent.cwd });

beforeAll(async () => {
  const local = ["node_modules", ".node", ".git", "runs"];
  cpSync(PACKAGE_ROOT, source, { recursive: true, filter: (path) => !local.includes(basename(path)) });
  await run(source, "git", ["init", "-q"]);
  await run(source, "git", ["add", "."]);
  await run(source, "git", ["-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "test"]);
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(source, "node_modules"));
  for (const cwd of [source, join(source, "examples/pi-splice-eml")])
    await run(cwd, "npm", ["pack", "--pack-destination", shelf]);
}, SLOW);

afterAll(() => rmSync(shelf, { recursive: true, force: true }));

async function serveGit() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const flags = ["--verbose", "--export-all", "--listen=127.0.0.1", `--port=${port}`, `--base-path=${shelf}`];
  const daemon = spawn("git", ["daemon", ...flags]);
  onTestFinished(() => daemon.kill());
  await once(daemon.stderr, "data");
  return `git:git://127.0.0.1:${port}/owner/pi-splice.git`;
}

async function expectItToWork(place) {
  const pi = await place.start({ extensions: [] });
  expect((await pi.call("read", { path: "a.pdf" })).text).toContain("Words on a page");
  expect((await pi.call("read", { path: "a.docx" })).text).toBe("[a.docx: Word document, read-only]\nA letter");
  expect((await pi.call("read", { path: "a.eml" })).text).toContain("Subject: Hello\n\nA **note**");
  const { text } = await pi.call("edit", firstLineEdits("a.ts", await pi.tag("a.ts"), "", "function two() {").edit);
  expect(place.get("a.ts")).toBe("function two() {\n");
  expect(text).toContain("syntax error");
  expect(pi.stderr + pi.told()).toBe("");
}

it("installs from a tarball, with the example package after it", { timeout: SLOW }, async () => {
  const place = workplace(FILES);
  await piInstall(place, `npm:pi-splice@file:${tarball.splice}`);
  await piInstall(place, `npm:pi-splice-eml@file:${tarball.eml}`);
  await expectItToWork(place);
});

it("installs from a git URL, with the example package before it", { timeout: SLOW }, async () => {
  const place = workplace(FILES);
  await piInstall(place, `npm:pi-splice-eml@file:${tarball.eml}`);
  await piInstall(place, await serveGit());
  await expectItToWork(place);
});

it("installs from a folder", async () => {
  const place = workplace();
  await piInstall(place, source);
  expect(await (await place.start({ extensions: [] })).tools()).toHaveProperty("read.parameters.properties.selector");
});

it("passes the example package's own tests against the tarball", { timeout: SLOW }, async () => {
  const { cwd } = folder();
  cpSync(join(source, "examples/pi-splice-eml"), cwd, { recursive: true });
  await run(cwd, "npm", ["install", "--save-dev", tarball.splice]);
  expect((await run(cwd, "npm", ["test"])).stdout).toMatch(/pass [1-9]/);
});

it("type-checks and runs the docs' examples in a project that has installed it", { timeout: SLOW }, async () => {
  const place = workplace({ ...FILES, "a.shout": "hi", "package.json": '{ "type": "module" }' });
  await run(place.cwd, "npm", ["install", tarball.splice, tarball.eml, "@types/node@22"]);
  const configs = EXAMPLES.filter(({ file }) => file.endsWith("plugins.config.ts"));
  const names = EXAMPLES.map((example, index) =>
    configs.includes(example) ? `config-${index}/plugins.config.ts` : example.file,
  );
  for (const [index, name] of names.entries()) place.put(name, EXAMPLES[index].code);

  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", skipLibCheck: true, types: ["node"] };
  place.put(
    "tsconfig.json",
    JSON.stringify({ compilerOptions: { ...compilerOptions, allowImportingTsExtensions: true }, files: names }),
  );
  await run(place.cwd, process.execPath, [join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc")]);
  const tests = names.filter((name) => name.endsWith(".test.ts"));
  expect(tests).toEqual(expect.arrayContaining(["shout.test.ts", "generated.test.ts", "sort.test.ts"]));
  expect((await run(place.cwd, process.execPath, ["--test", ...tests])).stdout).toContain(`pass ${tests.length}`);

  place.trust();
  place.put("generated.txt", "// @generated\na\n");
  place.put("list.txt", "b\na\n");
  const pi = await place.start({ after: [place.path("extension.ts")] });
  expect((await pi.call("read", { path: "a.shout" })).text).toContain("\nHI");
  const sorted = [];
  const vetoes = [];
  for (const { code } of configs) {
    place.put(".pi/plugins.config.ts", code);
    expect(await pi.command("/reload-now")).toBe("");
    await pi.call("sort_lines", { path: "list.txt" });
    sorted.push(place.get("list.txt"));
    vetoes.push((await pi.call("quick_edit", { path: "generated.txt", edits: [{ start: "eof", lines: ["x"] }] })).text);
  }
  expect(sorted).toContain("a\nb\n");
  expect(vetoes).toContain("Nothing written. generated.txt: generated: it is generated. Edit its source.");
});
