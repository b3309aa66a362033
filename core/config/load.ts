import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import * as typebox from "@sinclair/typebox";
import * as typeboxValue from "@sinclair/typebox/value";
import { withDeadline } from "../async/deadline.ts";
import { lazy } from "../async/lazy.ts";
import { decode, encodingOf } from "../files/encoding.ts";
import { messageOf } from "../messages/words.ts";

/** What a config may import from us. */
export type Modules = Readonly<Record<"pi-splice" | "pi-splice/editing", object>>;

const LOAD_TIMEOUT_MS = 30_000;

const loadJiti = lazy(() => import("jiti"));

/** Runs a config file, and returns what it exports. */
export async function runConfig(file: string, modules: Modules): Promise<object> {
  const jiti = (await loadJiti()).createJiti(file, {
    // So that /reload rereads, and the project need install nothing.
    moduleCache: false,
    tryNative: false,
    interopDefault: true,
    virtualModules: {
      ...modules,
      "@sinclair/typebox": typebox,
      "@sinclair/typebox/value": typeboxValue,
      typebox,
      "typebox/value": typeboxValue,
    },
  });
  const bytes = await readFile(file);
  const { text } = await decode(bytes, encodingOf(bytes, undefined));
  const { cache } = createRequire(file);
  try {
    return await withDeadline(LOAD_TIMEOUT_MS, new AbortController().signal, async () =>
      configIn(await jiti.evalModule(text, { filename: file, async: true })),
    );
  } catch (cause) {
    throw new Error(explain(messageOf(cause), modules["pi-splice"]), { cause });
  } finally {
    // jiti leaves JSON to Node, which would never read it again.
    for (const id of Object.keys(cache)) if (id.endsWith(".json") && !id.includes("node_modules")) delete cache[id];
  }
}

/** The default export or, from CommonJS, all of `module.exports`. */
async function configIn(module: unknown): Promise<object> {
  // jiti makes up a `default` and an `__esModule` for any module, so only its own keys tell.
  const keys = Reflect.ownKeys(Object(module));
  const isCommonJs = keys.length > 0 && !keys.includes("__esModule");
  const config = keys.includes("default") || isCommonJs ? await Object(module).default : undefined;
  if (typeof config === "object" && config !== null && !Array.isArray(config) && !Object.hasOwn(config, "__esModule"))
    return config;
  throw new Error("it must export an object, as in `export default { plugins: [] };`");
}

/** The loader's words for common slips name neither the slip nor the cure. */
function explain(message: string, exports: object): string {
  const unknown = /_piSplice\d*\.(\w+)\)? is not a function/.exec(message)?.[1];
  if (unknown) return `"pi-splice" has no export "${unknown}" (valid: ${Object.keys(exports).sort().join(", ")})`;
  const unimported = /^(\w+) is not defined$/.exec(message)?.[1];
  if (unimported && unimported in exports) return `${message}. Add \`import { ${unimported} } from "pi-splice";\``;
  const missing = /^Cannot find module '(@?\w[^':]*)'/.exec(message)?.[1];
  if (missing) return `cannot import "${missing}". Add it with npm beside or above this file; pi install is not enough`;
  return message.replace(/\s*\n\s*/g, " ");
}
