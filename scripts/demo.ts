// `npm start`: real Pi with a scripted model, printing each call and what the model sees of it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ScriptedPi } from "../test/support/scripted/scripted-pi.ts";
import { pdfOf } from "../test/support/writers/pdf-writer.ts";

const CART = `export function subtotal(lines) {
  return lines.reduce((sum, line) => sum + line.cents, 0);
}

/** Cents as a price. */
export function formatPrice(cents, currency = "EUR") {
  const options = { style: "currency", currency };
  const format = new Intl.NumberFormat("en", options);
  return format.format(cents / 100);
}

export function isEmpty(lines) {
  return lines.length === 0;
}
`;

const LIMITS = "retries = 3\ntimeout = 30\nworkers = 4\n";

const manualPage = (page: number): string =>
  page === 212
    ? "Refitting the impeller\nTighten the nut to a torque of 45 Nm.\nTurn the shaft by hand."
    : `Service step ${page}\nCheck the seal for wear.`;

async function tour(): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), "pi-splice-demo-"));
  const save = (path: string, content: string | Uint8Array): void => writeFileSync(join(cwd, path), content);
  save("cart.js", CART);
  save("manual.pdf", pdfOf(Array.from({ length: 300 }, (_, index) => manualPage(index + 1))));
  save("limits.toml", LIMITS);
  const pi = await ScriptedPi.start({ cwd });

  async function call(tool: string, args: object, refused = false): Promise<void> {
    const { text, isError } = await pi.call(tool, args);
    console.log(`\n> ${tool} ${JSON.stringify(args)}\n${text}`);
    if (isError !== refused) process.exitCode = 1;
  }

  try {
    console.log("## Move a function to a new file by its name, with no read and no retyping");
    await call("edit", { path: "price.js", edits: [{ after: "end", move: "cart.js:formatPrice" }] });

    console.log("\n## Search a PDF of 300 pages");
    await call("read", { path: "manual.pdf", find: "torque" });

    console.log("\n## A refusal that saves a file");
    await call("read", { path: "limits.toml" });
    console.log("\nMeanwhile, you add a line at the top. Line 2 is no longer the timeout.");
    save("limits.toml", `port = 8080\n${LIMITS}`);
    await call("edit", { path: "limits.toml", edits: [{ at: "2", newText: "timeout = 60" }] }, true);
    console.log(`\nThe file is as you left it:\n${readFileSync(join(cwd, "limits.toml"), "utf8").trimEnd()}`);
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
