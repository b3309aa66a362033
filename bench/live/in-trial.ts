// An extension for both arms. It runs inside Pi so that a fixture's outside change falls between two calls, never in one.
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { replaced } from "./fixture.ts";
import { fixtureNamed } from "./fixtures/index.ts";

export default function inTrial(pi: ExtensionAPI): void {
  const { files, outsideChange } = fixtureNamed(process.env.BENCH_FIXTURE!);
  if (!outsideChange) return;
  const { path } = outsideChange;
  let made = false;

  const change = (cwd: string): void => {
    if (!made) writeFileSync(join(cwd, path), replaced(files, outsideChange)[path]!);
    made = true;
  };

  pi.on("tool_result", ({ toolName, input, isError }, { cwd }) => {
    if (toolName === "read" && !isError && String(input.path).includes(basename(path))) change(cwd);
  });
  pi.on("tool_call", ({ toolName }, { cwd }) => {
    if (toolName !== "read") change(cwd);
  });
}
