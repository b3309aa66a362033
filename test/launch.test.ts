import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { folder } from "./support/project.ts";

it("leaves a linked node_modules as it is", () => {
  const other = folder({ "library/index.js": "theirs" });
  const clone = folder({
    "scripts/launch.mjs": readFileSync("scripts/launch.mjs"),
    "package.json": "{}",
    "package-lock.json": '{ "lockfileVersion": 3, "packages": {} }',
  });
  symlinkSync(other.cwd, clone.path("node_modules"));
  const output = execFileSync(process.execPath, [clone.path("scripts/launch.mjs"), "--print", "1 + 1"], {
    encoding: "utf8",
    env: { ...process.env, NO_COLOR: "1" },
  });
  expect([output, other.get("library/index.js")]).toEqual(["2\n", "theirs"]);
});
