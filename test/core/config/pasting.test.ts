// Whatever a message or the manual gives for a config is pasted into one, as it stands.
import { expect, it } from "vitest";
import { EXAMPLES } from "../../support/docs.ts";
import { configOf, workplace } from "../../support/pi.ts";
import { reply, serve } from "../../support/server.ts";

const CONFIG = ".pi/plugins.config.ts";
const codeIn = (message) => /`(.+)`/.exec(message)[1];

async function startWith(files, agentFiles) {
  const place = workplace(files, agentFiles);
  place.trust();
  const pi = await place.start();
  const paste = (source) => {
    place.put(CONFIG, source);
    return pi.command("/reload-now");
  };
  return { pi, paste };
}

it("opts in to an address, and keeps the options that the user has", async () => {
  const { origin } = await serve({ "/": reply("hello", { "content-type": "text/plain" }) });
  const config = configOf("{ plugins: [url({ proxy: undefined, bounds: { timeoutMs: Infinity } })] }", "url");
  const { pi, paste } = await startWith({}, { "plugins.config.ts": config });
  expect(await paste(codeIn((await pi.call("read", { path: origin })).text))).toBe("");
  expect((await pi.call("read", { path: origin })).text).toContain("hello");
  expect(await pi.command("/splice url")).toContain("timeoutMs Infinity");
});

it("mends a config with no export, or with no import", async () => {
  const { pi, paste } = await startWith({ [CONFIG]: "" });
  expect(await paste(codeIn(pi.told()))).toBe("");
  const bare = "export default { plugins: [pdf()] };";
  expect(await paste(`${codeIn(await paste(bare))}\n${bare}`)).toBe("");
});

it("runs each example on the page about configuration, with nothing installed", async () => {
  const { paste } = await startWith({});
  const examples = EXAMPLES.filter(({ page }) => page === "docs/configuration.md");
  expect(examples).not.toEqual([]);
  for (const { code } of examples) expect(await paste(code)).toBe("");
});
