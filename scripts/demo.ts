// `npm start`: real Pi with a scripted model, printing each call and what the model sees of it.
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT, ScriptedPi, type ToolResult } from "../test/support/scripted/scripted-pi.ts";

async function tour(): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), "pi-splice-demo-"));
  const path = "words.ts";
  copyFileSync(join(PACKAGE_ROOT, "core/text", path), join(cwd, path));
  const pi = await ScriptedPi.start({ cwd });

  async function step(title: string, tool: string, args: object, refused = false): Promise<ToolResult> {
    const result = await pi.call(tool, args);
    console.log(`\n## ${title}\n> ${tool} ${JSON.stringify(args)}\n${result.text}`);
    if (result.isError !== refused) process.exitCode = 1;
    return result;
  }

  try {
    const { text } = await step("Read some lines", "read", { path, ranges: "1-10" });
    const tag = /#(\w+)\]/.exec(text)?.[1];
    const retitle = (comment: string): object => ({
      files: [{ path, tag, edits: [{ startLine: 1, deleteCount: 1, newLines: [comment] }] }],
    });
    await step("Splice by the tag", "edit", retitle("/** An amount with its noun. */"));
    await step("Edit by line number", "quick_edit", {
      path,
      edits: [{ start: 1, expectedStartLine: "/** An amount with its noun. */", lines: ["/** A count in words. */"] }],
    });
    await step("Edit by text", "target_edit", {
      path,
      ops: [{ type: "replace", target: '"KMGT"', replacement: '"KMGTP"' }],
    });
    await step("Change line 1 by the first tag again, which is refused", "edit", retitle("/** Stale. */"), true);
  } finally {
    await pi.stop();
    rmSync(cwd, { recursive: true });
  }
}

async function show(path: string, selector?: string, ranges?: string): Promise<void> {
  // npm runs scripts in the package's folder, and says here where the user was.
  const pi = await ScriptedPi.start({ cwd: process.env.INIT_CWD ?? process.cwd() });
  const { text, isError } = await pi.call("read", { path, selector, ranges }).finally(() => pi.stop());
  // A file must not be able to send the terminal commands.
  const shown = process.stdout.isTTY ? text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD") : text;
  (isError ? console.error : console.log)(shown);
  process.exitCode = isError ? 1 : 0;
}

const [command, path, ...rest] = process.argv.slice(2);
if (command === undefined) await tour();
else if (command === "read" && path && rest.length <= 2) await show(path, ...rest);
else {
  console.error("Usage: npm start, or npm start -- read PATH [SELECTOR [RANGES]]");
  process.exitCode = 2;
}
