import { fileURLToPath } from "node:url";
import { folder, startPi, tagIn } from "./project.ts";
import { PACKAGE_ROOT } from "./scripted/scripted-pi.ts";

const COMMANDS = fileURLToPath(new URL("./commands.ts", import.meta.url));

export const piExample = (name) =>
  fileURLToPath(new URL(`../examples/extensions/${name}`, import.meta.resolve("@earendil-works/pi-coding-agent")));

/** A project and an agent directory, and a way to start real Pi on them as often as a test likes. */
export function workplace(files = {}, agentFiles = {}) {
  const place = folder(files);
  const agent = folder(agentFiles);
  const trust = (decision = true) => agent.put("trust.json", JSON.stringify({ [place.cwd]: decision }));

  async function start({ before = [], after = [], ...options } = {}) {
    const extensions = [COMMANDS, ...before, PACKAGE_ROOT, ...after];
    const pi = await startPi(place.cwd, { agentDir: agent.cwd, keepRequests: true, extensions, ...options });
    const told = (from = 0) =>
      pi.notices
        .slice(from)
        .flatMap((notice) => notice.error ?? (notice.method === "notify" ? notice.message : []))
        .join("\n");
    return Object.assign(pi, {
      told,
      /** Runs a slash command, and returns what the user was told. */
      async command(message) {
        const from = pi.notices.length;
        await pi.send({ type: "prompt", message });
        return told(from);
      },
      /** The tools that the model is offered now, by name. */
      async tools() {
        await pi.prompt("hello");
        const tools = {};
        for (const { toolsAdded = [], toolsRemoved = [] } of pi.request().messages) {
          for (const { name } of toolsRemoved) delete tools[name];
          for (const tool of toolsAdded) tools[tool.name] = tool;
        }
        return tools;
      },
      tag: async (path, args) => tagIn((await pi.call("read", { path, ...args })).text),
    });
  }
  return { ...place, agent, trust, start };
}

/** For each editor, a call that turns the first line of a file from `from` into `to`. */
export const firstLineEdits = (path, tag, from, to) => ({
  edit: { path, tag, edits: [{ at: "1", newText: to }] },
  quick_edit: { path, edits: [{ start: 1, expectedStartLine: from, lines: [to] }] },
  target_edit: { path, ops: [{ type: "replace", target: from, replacement: to }] },
});

export const configOf = (body, imports = "") =>
  `import { defineConfig, ${imports} } from "pi-splice";\nexport default defineConfig(${body});\n`;

/** One call to `edit` that gives several files a new first line. Each name may have its tag. */
export const firstLinesEdit = (paths, to) => ({ path: paths[0], edits: [{ paths, at: "1", newText: to }] });
