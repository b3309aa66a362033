// Runs a script on a Node that Pi supports, installing that Node and the dependencies when they are missing.
// Plain JavaScript, because it starts on whatever Node the machine has.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const lockFile = join(root, "package-lock.json");

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Set-up output goes to stderr, so that stdout holds only what the script prints. */
function setUp(command, args) {
  const { status } = spawnSync(command, args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
  });
  if (status !== 0) fail(`Set-up failed: ${command} ${args.join(" ")}`);
}

function supportedNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 19)) return process.execPath;
  const home = join(root, ".node");
  const installed = () => [join(home, "bin/node"), join(home, "node_modules/node/bin/node")].find(existsSync);
  if (installed()) return installed();
  console.error(`Pi needs Node 22.19 or later, and this is ${process.version}. Installing Node 24 in .node/`);
  // An interrupted set-up may have left something.
  rmSync(home, { recursive: true, force: true });
  if (spawnSync("micromamba", ["--version"]).status === 0) {
    setUp("micromamba", ["create", "-y", "-q", "-p", home, "--override-channels", "-c", "conda-forge", "nodejs=24"]);
  } else {
    // That package fetches its binary in an install script, which npm may need leave to run.
    mkdirSync(home);
    writeFileSync(join(home, "package.json"), JSON.stringify({ allowScripts: { node: true } }));
    setUp("npm", ["install", "--prefix", ".node", "--no-save", "--ignore-scripts=false", "node@24"]);
  }
  return installed() ?? fail("Set-up left no Node in .node/. Install Node 22.19 or later yourself.");
}

function installDependencies() {
  const modules = join(root, "node_modules");
  // A link leads to another checkout's dependencies, and npm would empty that folder.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  const stamp = join(modules, ".lock-digest");
  const digest = createHash("sha256").update(readFileSync(lockFile)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  setUp("npm", ["ci", "--include=dev", "--ignore-scripts", "--loglevel=error"]);
  writeFileSync(stamp, digest);
}

const node = supportedNode();
process.env.PATH = dirname(node) + delimiter + process.env.PATH;

// An installed copy has its dependencies already.
const isClone = existsSync(lockFile) && !root.split(sep).includes("node_modules");
if (isClone) installDependencies();
const hooks = ["--disable-warning=ExperimentalWarning", "--import", new URL("installed.mjs", import.meta.url).href];

const child = spawn(node, [...(isClone ? [] : hooks), ...process.argv.slice(2)], { cwd: root, stdio: "inherit" });
// Wait for the script, which may have something to clean up.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
