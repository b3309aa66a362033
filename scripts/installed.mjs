// Lets scripts run from an installed copy, where Node strips no types and Pi's packages are only in Pi's own folder.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { registerHooks, stripTypeScriptTypes } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

const { devDependencies } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const pi = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "pi"))
  .find(existsSync);

registerHooks({
  resolve(specifier, context, next) {
    const name = /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0];
    if (!Object.hasOwn(devDependencies, name)) return next(specifier, context);
    try {
      return next(specifier, context);
    } catch {
      // It may be one of Pi's.
    }
    try {
      const parentURL = pathToFileURL(realpathSync(pi)).href;
      return next(specifier.replace("@sinclair/typebox", "typebox"), { ...context, parentURL });
    } catch {
      throw new Error(`This needs ${name}, which an installed copy lacks. Run it in a clone of pi-splice.`);
    }
  },
  load(url, context, next) {
    if (!url.endsWith(".ts")) return next(url, context);
    return { format: "module", source: stripTypeScriptTypes(readFileSync(new URL(url), "utf8")), shortCircuit: true };
  },
});
