import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll } from "vitest";
import { PACKAGE_ROOT } from "./scripted/scripted-pi.ts";

const PI = join(PACKAGE_ROOT, "node_modules/@earendil-works/pi-coding-agent");

// Installs run no scripts, so the `bun` package never links to the one that holds this machine's binary.
// TEST_BUN names another Bun to try.
const BUN =
  process.env.TEST_BUN ??
  join(PACKAGE_ROOT, `node_modules/@oven/bun-${process.platform}-${process.arch.replace("arm64", "aarch64")}/bin/bun`);

/** Those of Pi's own `build:binary` script. */
const FLAGS = ["--no-compile-autoload-bunfig", "--no-compile-autoload-dotenv", "--compile-autoload-package-json"];

/**
 * Compiles Pi to a Bun binary, as it is released, for the tests of one file. Returns options for `start`:
 * `const onBun = compilePi();` at the top, then `await workplace(files).start(onBun)`.
 */
export function compilePi() {
  const options = { binary: "" };
  beforeAll(() => {
    const home = mkdtempSync(join(tmpdir(), "splice-bun-"));
    options.binary = join(home, "pi");
    const entry = join(PI, "dist/bun/cli.js");
    execFileSync(BUN, ["build", "--compile", ...FLAGS, entry, "--outfile", options.binary], { cwd: home });
    symlinkSync(join(PI, "package.json"), join(home, "package.json"));
    symlinkSync(join(PI, "dist/modes/interactive/theme"), join(home, "theme"));
    return () => rmSync(home, { recursive: true });
  });
  return options;
}
